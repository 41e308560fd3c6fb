"""The escape sequence that makes a terminal ring and show a notification."""

from __future__ import annotations

import os

from hookkit.text import one_line

BELL = "\a"


def notification(message: str, project: str) -> str:
    # A semicolon would start another field of the sequence.
    name = one_line(os.path.basename(os.path.normpath(project)), 60).replace(";", ",")
    text = f"{message} in {name}"
    terminal = f"{os.environ.get('TERM_PROGRAM', '')} {os.environ.get('TERM', '')}".lower()
    if "kitty" in terminal:
        body = f"99;;{text}"
    elif any(known in terminal for known in ("ghostty", "warp", "rxvt")):
        body = f"777;notify;Claude Code;{text}"
    else:
        body = f"9;{text}"
    # The first BEL only ends the sequence.
    return f"\x1b]{body}{BELL}{BELL}"
