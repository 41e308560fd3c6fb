"""Looks for another copy of content that a step takes away: in a stash, a commit or a file."""

from __future__ import annotations

import os

from git_guardrails.state.blobs import blob_id

TYPE_CHECKING = False
if TYPE_CHECKING:
    from git_guardrails.state.content import Edit
    from git_guardrails.state.repository import Repository
    from git_guardrails.state.worktree import WorkTree

_BATCH = 200
_LIST_RECENT = ("rev-list", "--max-count=200", "--stdin")
_MAX_LOOKUPS = 10_000


def without_copy(tree: WorkTree, edits: list[Edit]) -> list[Edit]:
    """The edits of which no copy is left. Past the first batch with a loss, all count as lost."""
    if any(edit.source for edit in edits):
        tree.repo.git.prefetch(*_LIST_RECENT, stdin=_tips(tree.repo))
    kept = {source: _is_kept(tree, source) for source in {edit.source for edit in edits}}
    pending = sorted((edit for edit in edits if not kept[edit.source]), key=lambda e: e.path)
    for start in range(0, len(pending), _BATCH):
        if lost := _lost(tree, pending[start : start + _BATCH]):
            return lost + pending[start + _BATCH :]
    return []


def _is_kept(tree: WorkTree, commit: str) -> bool:
    repo = tree.repo
    if not commit:
        return False
    is_stashed = any(stash.commit == commit for stash in repo.stashes)
    return is_stashed or not repo.history.only_in(commit, repo.tips())


def _lost(tree: WorkTree, edits: list[Edit]) -> list[Edit]:
    edits = [edit for edit in edits if not _is_new_and_empty(tree, edit)]
    twins = {edit: _twins(tree, edit) for edit in edits}
    for edit in (*edits, *(twin for group in twins.values() for twin in group)):
        edit.blob = edit.blob or blob_id(edit.file, like=tree.head_on_disk)
    committed = set(tree.committed_blobs.values())
    edits = [
        edit
        for edit in edits
        if not edit.blob
        or not (edit.blob in committed or any(twin.blob == edit.blob for twin in twins[edit]))
    ]
    unsure = [edit for edit in edits if edit.blob and not edit.source]
    stored = [e for e, found in zip(unsure, tree.git.object_ids([e.blob for e in unsure])) if found]
    saved = _in_commits(tree, stored + [edit for edit in edits if edit.blob and edit.source])
    return [edit for edit in edits if edit not in saved]


def _is_new_and_empty(tree: WorkTree, edit: Edit) -> bool:
    is_new_file = edit.path not in tree.committed_blobs and os.path.isfile(edit.file)
    return is_new_file and not os.path.getsize(edit.file)


def _twins(tree: WorkTree, edit: Edit) -> list[Edit]:
    """What is still at the same path, or in a backup beside it, and so may be the same content."""
    entries = (tree.entries.get(edit.path + end) for end in ("", ".bak", ".orig", ".backup"))
    return [twin for entry in entries if entry for twin in entry.edits]


def _in_commits(tree: WorkTree, edits: list[Edit]) -> set[Edit]:
    if not edits:
        return set()
    commits = _keepers(tree)[: _MAX_LOOKUPS // len(edits)]
    places = [(edit, f"{commit}:{edit.path}") for edit in edits for commit in commits]
    found = tree.git.object_ids([name for _, name in places])
    return {edit for (edit, _), blob in zip(places, found) if blob == edit.blob}


def _keepers(tree: WorkTree) -> list[str]:
    """Commits that will still be there after the step, the likeliest to hold a copy first."""
    repo = tree.repo
    tips = _tips(repo)
    repo.git.prefetch(*_LIST_RECENT, stdin=tips)
    stashes = [stash.commit + part for stash in repo.stashes for part in ("", "^2", "^3")]
    recent = repo.git.text(*_LIST_RECENT, stdin=tips).split()
    # What git merged by itself, it can merge again.
    merged = ["AUTO_MERGE", "MERGE_HEAD"] if tree.operation_on_disk else []
    return list(dict.fromkeys([*merged, *stashes, *recent, *tips.split()]))


def _tips(repo: Repository) -> str:
    """The commits on disk that the refs keep, one a line."""
    return "".join(f"{tip}\n" for tip in sorted(repo.history.walk(repo.tips())[1]))
