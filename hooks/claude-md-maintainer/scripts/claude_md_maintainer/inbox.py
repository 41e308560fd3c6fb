"""The inbox file. It is only ever appended to, so whatever else it holds stays as it is."""

from __future__ import annotations

import os
import sys
import time

from claude_md_maintainer.lessons import identity
from hookkit import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

MAX_BYTES = 5_000_000
_HEADER = """\
# CLAUDE.md inbox

Candidates for CLAUDE.md, collected from your sessions. Git ignores this file.
Edit or delete any line, or ask Claude to review the inbox.
"""


def append(path: str, lines: list[str]) -> None:
    """Add those lines that are not there yet under today's heading."""
    if os.path.exists(path) and not os.path.isfile(path):
        raise OSError(0, "it is not a regular file")
    with open(path, "a+b", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        _lock(file)
        file.seek(0)
        content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise OSError(0, f"it is over {MAX_BYTES:,} bytes; shorten it")
        if b"\0" in content:
            raise OSError(0, "it is not UTF-8; save it as that")
        text = content.decode("utf-8-sig", "replace")
        known = set(map(identity, _entries(text)))
        new = list({key: line for line in lines if (key := identity(line)) not in known}.values())
        if new:
            addition = _lead_in(text) + "".join(f"{line}\n" for line in new)
            file.write(addition.replace("\n", "\r\n" if "\r\n" in text else "\n").encode())


def count(path: str) -> int:
    try:
        return len(_entries(files.read_start(path, MAX_BYTES).decode("utf-8-sig", "replace")))
    except OSError:
        return 0


def _entries(text: str) -> list[str]:
    lines = (line.strip() for line in text.splitlines())
    return [line for line in lines if line.startswith(("- [", "* ["))]


def _lead_in(text: str) -> str:
    heading = f"## {time.strftime('%Y-%m-%d')}"
    if not text.strip():
        return f"{_HEADER}\n{heading}\n\n"
    headings = [line.strip() for line in text.splitlines() if line.startswith("#")]
    line_end = "" if text.endswith("\n") else "\n"
    return line_end if headings[-1:] == [heading] else f"{line_end}\n{heading}\n\n"


def _lock(file: BinaryIO) -> None:
    """Wait for other sessions. Closing the file releases the lock."""
    if sys.platform == "win32":
        import msvcrt

        file.seek(0)
        msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX)
