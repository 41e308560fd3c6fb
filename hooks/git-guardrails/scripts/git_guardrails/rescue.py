"""Writes the commands that save work before a step destroys it."""

from __future__ import annotations

import os
import posixpath

from git_guardrails.losses import numbered, quote
from git_guardrails.state.content import PROMISED
from git_guardrails.state.paths import inside, parents, real
from hookkit.text import one_line
from hookkit.wildcards import has_wildcard

TYPE_CHECKING = False
if TYPE_CHECKING:
    from git_guardrails.state.content import Entry
    from git_guardrails.state.worktree import WorkTree
    from git_guardrails.state.world import World

_MAX_PATHS = 12
_STASH = ("stash", "push", "-m", "saved by git-guardrails")


class Rescue:
    """cwd: where the commands will run."""

    def __init__(self, world: World, cwd: str) -> None:
        self._world = world
        self._cwd = real(cwd)
        self._tags: set[str] = set()

    def place(self, tree: WorkTree) -> str:
        """Names the work tree, unless it is the one that Claude is in."""
        folder = tree.top or tree.git_dir
        return "" if inside(real(self._world.start), folder) else f" in {one_line(folder, 200)}"

    def tag(self, tree: WorkTree, label: str, target: str) -> str:
        stem, refs = "saved/" + label.replace("/", "-"), tree.repo.refs
        name = numbered(stem, lambda tag: tag in self._tags or f"refs/tags/{tag}" in refs)
        self._tags.add(name)
        # Signing would open an editor for the tag's message.
        unsigned = ["--no-sign"] if tree.repo.config.enabled("tag.gpgSign") else []
        return self._git(tree, "tag", *unsigned, name, target)

    def files(self, tree: WorkTree, lost: dict[str, Entry]) -> str:
        before = {**tree.entries, **dict(tree.released.values())}
        # A stash needs a commit under it, would end a merge, and skips a nested repository.
        is_blocked = any(entry.stages or entry.edits >= PROMISED for entry in before.values())
        if (
            is_blocked
            or tree.operation_on_disk
            or not tree.head
            or any(map(tree.is_repository, lost))
        ):
            return self._copy(tree, lost)
        entries = lost.values()
        flags = ["--include-untracked"] if not all(entry.tracked for entry in entries) else []
        flags = ["--all"] if any(entry.ignored for entry in entries) else flags
        others = [path for path, e in before.items() if path not in lost and _is_stashed(e, flags)]
        paths = list(lost) if len(lost) <= _MAX_PATHS else _folders_of(list(lost), others)
        stash = self._git(tree, *_STASH, *flags)
        # The step may need a staged file to be there still, or may mean to keep its staged half.
        needs_index = any(e.staged and (e.unstaged or not e.in_head) for e in entries)
        if not others and not needs_index:
            return stash
        if flags == ["--all"] or (len(paths) <= _MAX_PATHS and not needs_index):
            return f"{stash} -- {quote(self._pathspec(tree, path) for path in paths)}"
        return f"{stash} && {self._git(tree, 'stash', 'apply', '--index')}"

    def _copy(self, tree: WorkTree, lost: dict[str, Entry]) -> str:
        """Copies go into the git folder, which no checkout or clean touches."""
        folder = self._relative(numbered(f"{tree.repo.folder}/saved", os.path.exists))
        files: dict[str, list[str]] = {}
        exports = []
        for path, entry in lost.items():
            sources = files.setdefault(posixpath.dirname(f"{folder}/{path.rstrip('/')}"), [])
            if entry.work is not None and entry.work >= entry.edits:
                sources.append(self._relative(f"{tree.top}/{path}"))
            else:
                target = quote([f"{folder}/{path}"])
                exports.append(f"{self._git(tree, 'show', ':' + path)} > {target}")
        copies = [quote(["cp", "-R", *names, target]) for target, names in files.items() if names]
        return " && ".join([quote(["mkdir", "-p", *files]), *copies, *exports])

    def _git(self, tree: WorkTree, *words: str) -> str:
        folder = tree.top or tree.git_dir
        place = [] if self._is_here(tree) else ["-C", self._relative(folder)]
        if tree.is_borrowed:
            place += [f"--git-dir={tree.git_dir}", f"--work-tree={tree.top}"]
        return quote(["git", *place, *words])

    def _is_here(self, tree: WorkTree) -> bool:
        return self._world.tree_at(self._cwd) is tree and inside(self._cwd, tree.top)

    def _pathspec(self, tree: WorkTree, path: str) -> str:
        if self._is_here(tree):
            path = posixpath.relpath(f"{tree.top}/{path}", self._cwd)
        return f":(literal){path}" if path[0] == ":" or has_wildcard(path) else path

    def _relative(self, path: str) -> str:
        if not inside(path, os.path.dirname(self._cwd)):
            return path
        relative = os.path.relpath(path, self._cwd).replace(os.sep, "/")
        return f"./{relative}" if relative.startswith("-") else relative


def _is_stashed(entry: Entry, flags: list[str]) -> bool:
    if entry.tracked:
        return entry.changed
    return entry.untracked and (flags == ["--all"] if entry.ignored else bool(flags))


def _folders_of(paths: list[str], others: list[str]) -> list[str]:
    """The fewest folders and files that cover `paths` and none of the others."""
    mixed = {folder for path in others for folder in parents(path)}
    covers = (next((f for f in parents(path) if f not in mixed), path) for path in paths)
    return list(dict.fromkeys(covers))
