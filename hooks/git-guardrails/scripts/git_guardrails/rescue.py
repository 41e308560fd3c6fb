"""Writes the commands that save work before a step destroys it."""

from __future__ import annotations

import os

from git_guardrails.losses import numbered, quote
from git_guardrails.state.paths import inside, parents, real
from hookkit.text import one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from git_guardrails.state.content import Entry
    from git_guardrails.state.worktree import WorkTree

_MAX_PATHS = 12
_STASH = ("stash", "push", "-m", "saved by git-guardrails")


class Rescue:
    """cwd: where the commands will run. start: where the whole command line starts."""

    def __init__(self, cwd: str, start: str) -> None:
        self._cwd = real(cwd)
        self._start = real(start)
        self._tags: set[str] = set()

    def place(self, tree: WorkTree) -> str:
        """Names the work tree, unless it is the one that Claude is in."""
        folder = tree.top or tree.git_dir
        return "" if inside(self._start, folder) else f" in {one_line(folder, 200)}"

    def tag(self, tree: WorkTree, label: str, target: str) -> str:
        stem, refs = "saved/" + label.replace("/", "-"), tree.repo.refs
        name = numbered(stem, lambda tag: tag in self._tags or f"refs/tags/{tag}" in refs)
        self._tags.add(name)
        # Signing would open an editor for the tag's message.
        unsigned = ["--no-sign"] if tree.repo.config.enabled("tag.gpgSign") else []
        return self._git(tree, "tag", *unsigned, name, target)

    def files(self, tree: WorkTree, lost: dict[str, Entry]) -> str:
        before = {**tree.entries, **dict(tree.released.values())}
        # git cannot stash without a commit, during a conflict, or a repository inside another.
        cannot_stash = not tree.head or any(entry.stages for entry in before.values())
        if cannot_stash or tree.operation_on_disk or any(path.endswith("/") for path in lost):
            return self._copy(tree, list(lost))
        entries = lost.values()
        flags = ["--include-untracked"] if not all(entry.tracked for entry in entries) else []
        flags = ["--all"] if any(entry.ignored for entry in entries) else flags
        others = [
            path for path, entry in before.items() if path not in lost and _is_stashed(entry, flags)
        ]
        if not others:
            return self._git(tree, *_STASH, *flags)
        paths = list(lost) if len(lost) <= _MAX_PATHS else _folders_of(list(lost), others)
        if len(paths) <= _MAX_PATHS or flags == ["--all"]:
            return self._git(tree, *_STASH, *flags, "--", *map(_literal, paths))
        put_back = self._git(tree, "stash", "apply", "--index")
        return f"{self._git(tree, *_STASH, *flags)} && {put_back}"

    def _copy(self, tree: WorkTree, paths: list[str]) -> str:
        """Copies go into the git folder, which no checkout or clean touches."""
        folder = numbered(f"{tree.repo.folder}/saved", os.path.exists)
        by_folder: dict[str, list[str]] = {}
        for path in paths:
            target = self._relative(f"{folder}/{os.path.dirname(path.rstrip('/'))}")
            by_folder.setdefault(target, []).append(self._relative(f"{tree.top}/{path}"))
        copies = [quote(["cp", "-R", *files, target]) for target, files in by_folder.items()]
        return " && ".join([quote(["mkdir", "-p", *by_folder]), *copies])

    def _git(self, tree: WorkTree, *words: str) -> str:
        folder = tree.top or tree.git_dir
        elsewhere = [] if folder == self._cwd else ["-C", self._relative(folder)]
        return quote(["git", *elsewhere, *words])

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


def _literal(path: str) -> str:
    return f":(literal){path}" if path[0] == ":" or not set(path).isdisjoint("*?[\\") else path
