"""Asks git questions without taking a lock, writing, or running what the config names."""

from __future__ import annotations

import os

from hookkit import process
from hookkit.git import SAFE_ENVIRONMENT, SAFE_OPTIONS
from hookkit.shell import TooComplex

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

LIST_CONFIG = ("config", "--list", "-z")
# It stops at HEAD on a branch with no commit yet, and at the last option in a bare repository.
LOCATE = (
    *("rev-parse", "--absolute-git-dir", "--git-common-dir"),
    *("HEAD", "--symbolic-full-name", "HEAD", "--show-toplevel"),
)
LIST_REFS = (
    "for-each-ref",
    "--format=%(refname) %(objectname) %(*objectname) %(symref) %(subject)",
)
LIST_STASHES = ("rev-list", "-g", "--format=%P:%s", "refs/stash", "--")
_MAX_CALLS = 400
_EMPTY_VARIABLE = "GUARDRAILS_EMPTY"


class GitFailed(Exception):
    """git could not report on a repository."""


class Git:
    """git in one place. The disk does not change under us, so every answer is remembered."""

    def __init__(self, start: list[str], env: dict[str, str]) -> None:
        self._start = start
        self._env = env
        self._running: dict[tuple[str, ...], process.Process] = {}
        self._answers: dict[tuple[str, ...], tuple[int, str, str]] = {}

    def prefetch(self, *args: str, stdin: str = "") -> None:
        """Start a call now, to run beside the next one."""
        key = (stdin, *args)
        if key not in self._answers and key not in self._running:
            if len(self._answers) > _MAX_CALLS:
                raise TooComplex(f"it takes more than {_MAX_CALLS} git calls to follow")
            self._running[key] = process.start(
                [*self._start, *args],
                env=self._env,
                stdin=stdin.encode("utf-8", "surrogateescape"),
            )

    def run(self, *args: str, stdin: str = "") -> tuple[int, str, str]:
        """The exit status, the output and the error output."""
        key = (stdin, *args)
        if key not in self._answers:
            self.prefetch(*args, stdin=stdin)
            done = self._running.pop(key).wait()
            self._answers[key] = (done.status, os.fsdecode(done.stdout), os.fsdecode(done.stderr))
        return self._answers[key]

    def close(self) -> None:
        """End the calls whose answers were never needed."""
        while self._running:
            self._running.popitem()[1].kill()

    def locate(self) -> None:
        """Start the calls that find the repository."""
        self.prefetch(*LOCATE)
        self.prefetch(*LIST_CONFIG)

    def text(self, *args: str, stdin: str = "") -> str:
        """The output of a call that must not fail."""
        status, output, error = self.run(*args, stdin=stdin)
        if status:
            raise GitFailed(error.strip().partition("\n")[0])
        return output

    def answer(self, *args: str) -> str | None:
        """The trimmed output, or None if git says no."""
        status, output, _ = self.run(*args)
        return None if status else output.strip()

    def fields(self, *args: str) -> list[str]:
        return self.text(*args).split("\0")[:-1]

    def object_ids(self, names: list[str]) -> list[str | None]:
        """The id of each object, such as `HEAD:path`, or None if there is none."""
        if not names:
            return []
        lines = "".join(name.replace("\n", "\t") + "\n" for name in names)
        found = self.text("cat-file", "--batch-check=%(objectname)", stdin=lines).split("\n")
        return [None if " " in line else line for line in found[:-1]]


class Gits:
    """One `Git` for each place that a command reaches."""

    def __init__(self) -> None:
        self._program = process.find_program("git") or "git"
        self._env = {**os.environ, **SAFE_ENVIRONMENT, _EMPTY_VARIABLE: ""}
        self._places: dict[tuple[str, ...], Git] = {}

    def at(self, folder: str, *location: str) -> Git:
        key = (folder, *location)
        if key not in self._places:
            self._places[key] = Git([self._program, *SAFE_OPTIONS, "-C", *key], self._env)
        return self._places[key]

    def close(self) -> None:
        for git in self._places.values():
            git.close()


class NoGit(Git):
    """Stands in for a repository that the command has yet to create."""

    def __init__(self) -> None:
        pass

    def prefetch(self, *args: str, stdin: str = "") -> None:
        pass

    def run(self, *args: str, stdin: str = "") -> tuple[int, str, str]:
        return 1, "", ""

    def text(self, *args: str, stdin: str = "") -> str:
        return ""


def without_filters(config_keys: Iterable[str]) -> list[str]:
    """Options that switch off each clean filter, which `git status` would otherwise run."""
    drivers = {key.rpartition(".")[0] for key in config_keys if key.startswith("filter.")}
    options = []
    for driver in sorted(drivers):
        for setting in ("clean", "process", "required"):
            key = f"{driver}.{setting}"
            # -c would split such a name at its first "=".
            options += (
                [f"--config-env={key}={_EMPTY_VARIABLE}"] if "=" in key else ["-c", f"{key}="]
            )
    return options
