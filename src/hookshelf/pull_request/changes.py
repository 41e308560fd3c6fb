"""What the commits of a branch change."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from hookshelf.errors import HookshelfError
from hookshelf.findings import Finding, Location, notice
from hookshelf.pull_request.git import Entry, Git
from hookshelf.pull_request.snapshot import Snapshot
from hookshelf.sync.vendor import HOOKKIT, VENDORED

DEFAULT_BASE = "origin/main"
HOOKKIT_SOURCE = "src/hookkit/"
_UNSHALLOW = "Run `git fetch --unshallow`; in a workflow, check out with `fetch-depth: 0`."


@dataclass(frozen=True)
class PullRequest:
    """`before` is where the branch left its base, and `target` is where the base is now."""

    git: Git
    before: Snapshot
    after: Snapshot
    target: Snapshot

    @cached_property
    def changed(self) -> list[str]:
        return differing(self.before.files, self.after.files)

    @cached_property
    def renames(self) -> dict[str, str]:
        return self.git.renames(self.before.commit, self.after.commit)

    @cached_property
    def has_own_hookkit(self) -> bool:
        return f"{HOOKKIT_SOURCE}__init__.py" in self.after.files

    def is_true_copy(self, path: str) -> bool:
        """Whether a file is in a plugin's vendor/hookkit, and the same as its source."""
        folder, _, module = path.partition(f"/{VENDORED}/")
        if folder not in self.after.plugins:
            return False
        if self.has_own_hookkit:
            return self.after.files[path] == self.after.files.get(HOOKKIT_SOURCE + module)
        installed = HOOKKIT / module
        return installed.is_file() and installed.read_bytes() == self.after.content(path)

    def left_out(self) -> Iterator[Finding]:
        if self.git.has_uncommitted_work():
            yield notice(
                Location(Path(".")),
                "uncommitted",
                "Changes that are not committed were not checked.",
                "Commit what belongs in the pull request, and run this again.",
            )


def open_pull_request(root: Path, base: str) -> PullRequest:
    git = Git(root)
    head, target = git.commit("HEAD"), git.commit(base)
    if head is None:
        raise HookshelfError("This branch has no commit yet. Commit your work first.")
    if target is None:
        advice = _UNSHALLOW if git.is_shallow() else "Fetch it, or name another, such as `main`."
        raise HookshelfError(f"The base {base!r} is not in this clone. {advice}")
    fork = git.merge_base(target, head)
    if fork is None and git.is_shallow():
        raise HookshelfError(f"This clone is too shallow to compare with {base!r}. {_UNSHALLOW}")
    if fork is None:
        raise HookshelfError(f"This branch shares no history with {base!r}. Name another base.")
    before = Snapshot(git, fork)
    return PullRequest(
        git, before, Snapshot(git, head), before if target == fork else Snapshot(git, target)
    )


def differing(old: dict[str, Entry], new: dict[str, Entry]) -> list[str]:
    return sorted(path for path in {*old, *new} if old.get(path) != new.get(path))
