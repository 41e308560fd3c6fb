"""The project's settings, which can only tighten the guard, and the user's, which can loosen it."""

from __future__ import annotations

from git_guardrails.screen import PROJECT_SETTINGS
from hookkit import places
from hookkit.config import Config
from hookkit.options import load_options
from hookkit.wildcards import matches

_PROTECTED = ("main", "master", "production", "prod", "release/*")


class Settings:
    def __init__(self, project: str) -> None:
        shared = Config.load(places.nearest(project, PROJECT_SETTINGS) or "")
        listed = shared.strings("protectedBranches")
        added = (name.strip().rpartition("refs/heads/")[2] for name in listed)
        self._protected = [*_PROTECTED, *added]
        self.block_commit_on_protected = shared.boolean("blockCommitOnProtected", False)
        self.allow_bare_force = shared.boolean("allowForceWithLease", True)
        own = load_options("git-guardrails")
        self._unprotected = own.strings("unprotected_branches")
        self.disposable_files = own.strings("disposable_files")
        self.disposable_worktrees = own.boolean("disposable_worktrees", False)
        self.problems = shared.problems() + own.problems()

    def protects(self, ref: str) -> bool:
        if not ref.startswith("refs/heads/"):
            return False
        name = ref[len("refs/heads/") :]
        if any(matches(pattern, name) for pattern in self._unprotected):
            return False
        return any(matches(pattern, name) for pattern in self._protected)

    def may_protect(self, start: str) -> bool:
        """Whether the name of a protected branch can start like this."""
        stems = (pattern.partition("*")[0] for pattern in self._protected)
        return any(stem.startswith(start) or start.startswith(stem) for stem in stems)
