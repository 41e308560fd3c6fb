"""One work tree: its HEAD, its index and its files."""

from __future__ import annotations

import os

from git_guardrails.state.config import short_name
from git_guardrails.state.content import UNCHANGED, Entry
from git_guardrails.state.paths import parents
from git_guardrails.state.status import read_status, status_arguments, untracked_entry
from hookkit import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

    from git_guardrails.state.content import Content, Edit
    from git_guardrails.state.git import Git
    from git_guardrails.state.repository import Repository

UNKNOWN_BRANCH = "refs/heads/(unknown branch)"
_MAX_IGNORE_CHECKS = 100
_OPERATIONS = (
    ("rebase-apply/applying", "am"),
    ("rebase-apply", "rebase"),
    ("rebase-merge", "rebase"),
    ("MERGE_HEAD", "merge"),
    ("CHERRY_PICK_HEAD", "cherry-pick"),
    ("REVERT_HEAD", "revert"),
)


class WorkTree:
    """top: "" for a bare repository.
    git_dir: "" if the command has yet to create this work tree.
    branch: the full name of the branch, or None if HEAD is detached.
    config_keys: the settings on disk, which can differ between linked work trees.
    visited: the branches and commits that the command has switched away from.
    marks: ORIG_HEAD and FETCH_HEAD, once the command has set them.
    settled: the paths that the command has made clean or absent.
    released: edits that the current step took out of a path, with the entry that held them.
    """

    def __init__(
        self, repo: Repository, git: Git, top: str, git_dir: str, head: str, branch: str | None
    ) -> None:
        self.repo = repo
        self.git = git
        self.top = top
        self.git_dir = git_dir
        self.head = self.head_on_disk = head
        self.branch = branch
        self.config_keys: list[str] = []
        self.visited: list[str] = []
        self.marks: dict[str, str] = {}
        self.operation = next((name for file, name in _OPERATIONS if self._has(file)), None)
        self.operation_on_disk = self.operation
        self.released: dict[Edit, tuple[str, Entry]] = {}
        self.settled: dict[str, Entry] = {}
        self.committed_blobs: dict[str, str] = {}
        self._entries: dict[str, Entry] | None = None if git_dir and top else {}
        self._ignore_checks: set[str] = set()
        self._listed: tuple[str, set[str]] | None = None

    def _has(self, file: str) -> bool:
        return bool(self.git_dir) and os.path.exists(f"{self.git_dir}/{file}")

    @property
    def is_borrowed(self) -> bool:
        """Whether git would not find this repository from the top folder by itself."""
        own = f"{self.top}/.git"
        return bool(self.top and self.git_dir) and own != self.git_dir and not os.path.isfile(own)

    @property
    def has_submodules(self) -> bool:
        """If so, `entries` is not all that git sees as changed."""
        return os.path.isfile(f"{self.top}/.gitmodules")

    @property
    def has_changes(self) -> bool:
        """Whether git would refuse to remove it without force. It overlooks ignored files."""
        return bool(self.where("changed") or self.new_files())

    @property
    def branch_name(self) -> str:
        return short_name(self.branch or "")

    @property
    def is_linked(self) -> bool:
        return self._has("commondir")

    @property
    def entries(self) -> dict[str, Entry]:
        """Every path that is not clean."""
        if self._entries is None:
            self._entries, self.committed_blobs = read_status(self.git, self.top, self.config_keys)
        return self._entries

    def prefetch_entries(self) -> None:
        if self._entries is None:
            self.git.prefetch(*status_arguments(self.config_keys))

    def where(self, condition: str) -> dict[str, Entry]:
        """The entries for which a property such as "staged" holds."""
        return {path: entry for path, entry in self.entries.items() if getattr(entry, condition)}

    def new_files(self) -> dict[str, Entry]:
        """The untracked files that are not ignored."""
        return {path: entry for path, entry in self.where("untracked").items() if not entry.ignored}

    def _head_files(self) -> set[str]:
        if self._listed is None or self._listed[0] != self.head:
            self._listed = self.head, self.repo.history.files(self.head)
        return self._listed[1]

    def index_files(self, under: Collection[str] = ()) -> set[str]:
        """Those that are not at or under the given paths may be left out."""
        gone = {path for path, entry in self.entries.items() if entry.index is None}
        return (self.repo.history.files(self.head, under) | self.entries.keys()) - gone

    def entry(self, path: str) -> Entry:
        """The state of any file, clean and absent ones too."""
        if path in self.entries:
            return self.entries[path]
        if path in self.settled:
            return self.settled[path]
        file = f"{self.top}/{path}"
        on_disk = os.path.islink(file) or os.path.isfile(file)
        for folder in parents(path):
            around = self.entries.get(folder + "/")
            if around and around.work is not None and on_disk:
                self.entries[path] = untracked_entry(self.top, path, around.ignored)
                return self.entries[path]
        as_on_disk = self.git_dir and self.head == self.head_on_disk
        if on_disk if as_on_disk else path in self._head_files():
            return Entry(True, UNCHANGED, UNCHANGED)
        return Entry(False, None, None)

    def put(self, path: str, index: Content, work: Content, in_head: bool | None = None) -> None:
        """Change what the index and the work tree hold at a path, which ends any conflict."""
        self._set(
            path, Entry(self.entry(path).in_head if in_head is None else in_head, index, work)
        )

    def _set(self, path: str, new: Entry) -> None:
        old = self.entries.get(path)
        if old:
            new.ignored = old.ignored and new.index is None
            for edit in old.edits - new.edits:
                self.released[edit] = (path, old)
        if new.index == new.work == new.head and not new.stages:
            self.entries.pop(path, None)
            self.settled[path] = new
        else:
            self.entries[path] = new
            self.settled.pop(path, None)

    def write(self, path: str, work: Content) -> None:
        """Change a file and leave the index alone."""
        old = self.entry(path)
        self._set(path, Entry(old.in_head, old.index, work, stages=old.stages))

    def revert(self, path: str) -> None:
        """Make the index and the file match HEAD."""
        head = self.entry(path).head
        self.put(path, head, head)

    def rebasing_branch(self) -> str | None:
        for file in ("rebase-merge/head-name", "rebase-apply/head-name"):
            if self._has(file):
                name = os.fsdecode(files.read_start(f"{self.git_dir}/{file}", 4096)).strip()
                return name if name.startswith("refs/") else None
        return None

    def is_repository(self, path: str) -> bool:
        return path.endswith("/") and os.path.exists(f"{self.top}/{path}.git")

    def is_ignored(self, path: str) -> bool:
        """Each answer costs a process, so past a limit a file counts as not ignored."""
        self._ignore_checks.add(path)
        if len(self._ignore_checks) > _MAX_IGNORE_CHECKS:
            return False
        return self.git.answer("check-ignore", "-q", "--no-index", "--", f"./{path}") is not None

    def held(self) -> set[Edit]:
        found = {edit for entry in (self._entries or {}).values() for edit in entry.edits}
        if self.branch is None:
            history = self.repo.history
            found.update(*(history.planned[name].edits for name in history.walk([self.head])[0]))
        return found

    def advance(self, commit: str) -> None:
        """Move HEAD, and its branch with it."""
        self.head = commit
        if self.branch:
            self.repo.refs[self.branch] = commit
