"""The local side: which commit of the current branch was pushed, where to, and when."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass
from pathlib import Path

from ci_watch.github import Repository
from ci_watch.remotes import repository_at
from hookkit import files, git

_REMOTE_REFS = "refs/remotes/"
_PUSH_ENTRY = re.compile(r"@\{(\d+)\} update by push")
_SKIP_CI = re.compile(r"\[(?:skip ci|ci skip|no ci|skip actions|actions skip)\]|skip-checks: ?true")
# Refs of other names that point at HEAD. A fresh branch can share its commit with any number.
MAX_CANDIDATES = 20


@dataclass(frozen=True)
class Target:
    """A branch on GitHub. `pushed_at` is 0 if this clone only fetched the commit."""

    repository: Repository
    branch: str
    commit: str
    pushed_at: int


class Checkout:
    def __init__(self, project: str) -> None:
        self.target: Target | None = None
        self._repositories: dict[str, Repository] = {}
        self._project = project
        self._root = Path(project)
        self._watched: list[str] = []
        self._versions: list[object] = []
        self._followed: dict[str, str] = {}

    @property
    def repository(self) -> Repository | None:
        """Where the branch was pushed, or else where it is likely to go."""
        if self.target:
            return self.target.repository
        return next(iter(self._repositories.values()), None)

    def has_changed(self) -> bool:
        """Whether a push, a fetch or a switch may have happened. This starts no process."""
        return self._current_versions() != self._versions

    def has_workflows(self) -> bool:
        return any(
            path.suffix in (".yml", ".yaml") for path in self._root.glob(".github/workflows/*")
        )

    def skips_ci(self, commit: str) -> bool:
        return bool(_SKIP_CI.search(self._git("log", "-1", "--format=%B", commit, "--").lower()))

    def refresh(self) -> None:
        places = self._git("rev-parse", "--show-toplevel", "--git-dir", "--git-common-dir")
        folders = [os.path.join(self._project, place) for place in places.splitlines()]
        self._watched = _files_that_change(*folders[1:]) if folders else [f"{self._project}/.git"]
        # Taken first, so that a push during the rest is noticed the next time.
        self._versions = self._current_versions()
        self._repositories = self._github_remotes() if folders else {}
        if not self._repositories:
            self.target = None
            return
        self._root = Path(folders[0])
        if head := self._git("symbolic-ref", "--quiet", "HEAD"):
            self.target = self._target_of(head)
        else:
            # HEAD is detached during a rebase or a bisect, and the branch is still the user's work.
            self.target = self._latest_push(self._refs("--points-at=HEAD"), []) or self.target

    def _github_remotes(self) -> dict[str, Repository]:
        found = {}
        for remote in sorted(self._git("remote").splitlines(), key=lambda name: name != "origin"):
            # As written too, for an address that `insteadOf` sends to a mirror.
            for question in (
                ("remote", "get-url", "--push", "--", remote),
                ("config", "--get", f"remote.{remote}.url"),
            ):
                if repository := repository_at(self._git(*question)):
                    found[remote] = repository
                    break
        return found

    def _target_of(self, head: str) -> Target | None:
        branch = head[len("refs/heads/") :]
        own = [self._git("for-each-ref", "--format=%(push)", head)]
        own += [f"{_REMOTE_REFS}{remote}/{branch}" for remote in self._repositories]
        # `git push origin HEAD:other` leaves no trace of the branch that it came from.
        others = self._refs("--points-at=HEAD")
        names = [name for name in (*own, self._followed.get(head)) if name]
        refs = {ref: commit for ref, commit in self._refs(*names).items() if ref in names}
        return self._latest_push({**refs, **others}, [ref for ref in own if ref in refs], head)

    def _latest_push(self, refs: dict[str, str], own: list[str], head: str = "") -> Target | None:
        """The ref that was pushed last, or else the first of the branch's own."""
        targets = {
            ref: target
            for ref in list(dict.fromkeys([*own, *refs]))[:MAX_CANDIDATES]
            if (target := self._target_at(ref, refs[ref])) and (target.pushed_at or ref in own)
        }
        if not targets:
            return None
        self._followed[head] = max(targets, key=lambda ref: targets[ref].pushed_at)
        return targets[self._followed[head]]

    def _target_at(self, ref: str, commit: str) -> Target | None:
        remotes = [name for name in self._repositories if ref.startswith(f"{_REMOTE_REFS}{name}/")]
        if not remotes:
            return None
        remote = max(remotes, key=len)
        entry = self._git(
            "log", "--walk-reflogs", "-1", "--date=unix", "--format=%gd %gs", ref, "--"
        )
        push = _PUSH_ENTRY.search(entry)
        branch = ref[len(f"{_REMOTE_REFS}{remote}/") :]
        return Target(self._repositories[remote], branch, commit, int(push[1]) if push else 0)

    def _refs(self, *selection: str) -> dict[str, str]:
        listing = self._git(
            "for-each-ref", "--format=%(refname) %(objectname) %(symref)", *selection
        )
        rows = [line.split(" ") for line in listing.split("\n") if line.startswith(_REMOTE_REFS)]
        return {ref: commit for ref, commit, *alias in rows if not any(alias)}

    def _git(self, *arguments: str) -> str:
        return git.output(self._project, *arguments, timeout=30).strip()

    def _current_versions(self) -> list[object]:
        return [files.version(path) for path in self._watched]


def _files_that_change(own: str, shared: str) -> list[str]:
    """Git updates a ref by renaming a file, which changes the folder that holds it."""
    return [
        *(f"{own}/{name}" for name in ("HEAD", "reftable")),
        *(f"{shared}/{name}" for name in ("config", "packed-refs", "reftable", "refs")),
        *(folder for folder, _, _ in os.walk(f"{shared}/refs/remotes")),
    ]
