"""Asks git a question without taking a lock, fetching, or running what a repository configures."""

from __future__ import annotations

import os

from hookkit import process

SAFE_OPTIONS = ("--no-pager", "--no-optional-locks", "-c", "core.fsmonitor=")
SAFE_ENVIRONMENT = {
    "LC_ALL": "C",
    # A partial clone would fetch a missing object, through whatever transport the config names.
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "none",
}
_NOT_STARTED = 127


def run(folder: str, *arguments: str, stdin: bytes = b"", timeout: float = 10) -> process.Finished:
    """Without git, or with a NUL in an argument, the status is 127. Raises TimeoutError."""
    argv = ["git", *SAFE_OPTIONS, "-C", folder, *arguments]
    env = {**os.environ, **SAFE_ENVIRONMENT}
    try:
        return process.run(argv, env=env, stdin=stdin, timeout=timeout)
    except (FileNotFoundError, ValueError):
        return process.Finished(_NOT_STARTED, b"", b"")


def output(folder: str, *arguments: str, stdin: bytes = b"", timeout: float = 10) -> str:
    """What git prints, or nothing if it fails. Raises TimeoutError."""
    done = run(folder, *arguments, stdin=stdin, timeout=timeout)
    return "" if done.status else os.fsdecode(done.stdout)
