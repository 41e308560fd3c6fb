"""Joins blocks of bytes into whole, plain lines of a bounded length."""

from __future__ import annotations

import re

# A longer line goes on in pieces, which overlap so that no match falls between two.
MAX_LINE = 256 * 1024
_OVERLAP = 1024
# It could be half a secret, which masking would not recognise.
_CUT_WORD = re.compile(rb"\S{0,200}")
# No line of the log has a NUL left, and none is ever shown.
GOES_ON = "\0…"
# With its colour, ERROR follows an "m" and is no longer a word.
_COLOUR = re.compile(rb"\x1b\[[0-9;]*[mK]")
_BOM = "\ufeff".encode()


class LineJoiner:
    def __init__(self) -> None:
        self.unfinished = b""
        self._skipping = False

    def feed(self, block: bytes) -> bytes:
        """The lines that this block completes."""
        if self._skipping:
            _, newline, block = block.partition(b"\n")
            self._skipping = not newline
        # A writer that keeps its offset after a truncation leaves a hole of NULs.
        data = self.unfinished + (block.replace(b"\0", b"") if 0 in block else block)
        if len(data) > MAX_LINE and data.find(b"\n", 0, MAX_LINE + 1) < 0:
            piece, self.unfinished = data[:MAX_LINE], GOES_ON.encode()
            rest = _CUT_WORD.sub(b"", data[MAX_LINE - _OVERLAP :], count=1)
            return plain(piece + b"\n") + self.feed(rest)
        end = data.rfind(b"\n") + 1
        self.unfinished = data[end:]
        return plain(data[:end])

    def end_line(self) -> bytes:
        """The unfinished line as it is. Whatever is still added to it is skipped."""
        line, self.unfinished, self._skipping = self.unfinished, b"", True
        return plain(line + b"\n")


def plain(lines: bytes) -> bytes:
    if b"\x1b" in lines:
        lines = _COLOUR.sub(b"", lines)
    return lines.replace(_BOM, b"") if _BOM[0] in lines else lines
