"""Asks git questions without taking a lock, writing, or running what the config names."""

from __future__ import annotations

import os

from hookkit import process

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

_SAFE_OPTIONS = ("--no-pager", "--no-optional-locks", "-c", "core.fsmonitor=")
_SAFE_ENVIRONMENT = {
    "LC_ALL": "C",
    # A partial clone would fetch a missing object, through whatever transport the config names.
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "none",
    "GUARDRAILS_EMPTY": "",
}


class GitFailed(Exception):
    """git could not report on a repository."""


class Git:
    """git in one place. The disk does not change under us, so every answer is remembered."""

    def __init__(self, folder: str, location: Sequence[str] = ()) -> None:
        self._start = ["git", *_SAFE_OPTIONS, "-C", folder, *location]
        self._running: dict[tuple[str, ...], process.Process] = {}
        self._answers: dict[tuple[str, ...], tuple[int, str, str]] = {}

    def prefetch(self, *args: str, stdin: str = "") -> None:
        """Start a call now, to run beside the next one."""
        key = (stdin, *args)
        if key not in self._answers and key not in self._running:
            self._running[key] = process.start(
                [*self._start, *args],
                env={**os.environ, **_SAFE_ENVIRONMENT},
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

    def hash_files(self, files: list[str]) -> list[str]:
        return self.text("hash-object", "--no-filters", "--", *files).split()

    def object_ids(self, names: list[str]) -> list[str | None]:
        """The id of each object, such as `HEAD:path`, or None if there is none."""
        if not names:
            return []
        lines = "".join(name.replace("\n", "\t") + "\n" for name in names)
        found = self.text("cat-file", "--batch-check=%(objectname)", stdin=lines).split("\n")
        return [None if " " in line else line for line in found[:-1]]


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
            options += [f"--config-env={key}=GUARDRAILS_EMPTY"] if "=" in key else ["-c", f"{key}="]
    return options
