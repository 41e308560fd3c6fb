"""Brings the index and the files to another commit, as checkout, reset and merge all do."""

from __future__ import annotations

from git_guardrails.call import Refused
from git_guardrails.state.content import UNCHANGED
from git_guardrails.state.paths import parents

TYPE_CHECKING = False
if TYPE_CHECKING:
    from git_guardrails.state.content import Changes, Content, Entry
    from git_guardrails.state.worktree import WorkTree


def discard_changes(tree: WorkTree) -> None:
    for path in tree.where("changed"):
        tree.revert(path)


def force_files(tree: WorkTree, target: str) -> None:
    discard_changes(tree)
    changes = tree.repo.history.changes(tree.head, target)
    _write(tree, changes, in_the_way(tree, changes))


def update_files(
    tree: WorkTree, target: str, *, carry: bool = False, spare_ignored: bool = False
) -> None:
    """Keep local changes. Without `carry`, git refuses if they are in files that differ."""
    changes = tree.repo.history.changes(tree.head, target)
    if not changes:
        return
    blocked = in_the_way(tree, changes)
    if tree.where("stages") or any(spare_ignored or not e.ignored for e in blocked.values()):
        raise Refused
    edited = {path: e for path, e in tree.where("changed").items() if path in changes}
    if not carry and any(_clashes(entry, changes[path]) for path, entry in edited.items()):
        raise Refused
    _write(tree, changes, blocked)
    for path, entry in edited.items():
        if entry.edits:
            tree.put(path, entry.index, entry.work)


def _clashes(entry: Entry, incoming: Content) -> bool:
    if entry.staged:
        return not _blobs(entry.index) or _blobs(entry.index) != _blobs(incoming)
    return entry.work is not None


def _blobs(content: Content) -> set[str]:
    return {edit.blob for edit in content or ()}


def in_the_way(tree: WorkTree, changes: Changes) -> dict[str, Entry]:
    """The untracked files that stand where these changes put a file or a folder."""
    arriving = {path for path, content in changes.items() if content is not None}
    if not arriving:
        return {}
    folders = {folder for path in arriving for folder in parents(path)}
    unlisted = tuple(path for path in tree.where("untracked") if path[:-1] in folders)
    for path in arriving:
        if path.startswith(unlisted):
            tree.entry(path)
    return {
        path: entry
        for path, entry in tree.where("untracked").items()
        if path in folders or not arriving.isdisjoint([path.rstrip("/"), *parents(path)])
    }


def _write(tree: WorkTree, changes: Changes, blocked: dict[str, Entry]) -> None:
    for path in blocked:
        tree.put(path, None, None)
    for path in changes.keys() & {*tree.entries, *tree.settled}:
        content = None if changes[path] is None else UNCHANGED
        tree.put(path, content, content, in_head=content is not None)
