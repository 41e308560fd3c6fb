"""Finds the lines that a user's pattern matches, quickly and in a limited time."""

from __future__ import annotations

import re
import time
from functools import cached_property
from typing import Iterator

from hookkit import literals
from hookkit.deadline import Deadline, OutOfTime
from hookkit.monitor import quote

SECONDS_PER_BLOCK = 1.0
SHORT_LINE = 2000
_LOOKALIKES = [char.encode() for char in literals.LOOKALIKES]


def decode(line: bytes) -> str:
    return line.decode("utf-8", "replace")


class Block:
    """Whole lines. A line is known by the offset of its start."""

    def __init__(self, data: bytes) -> None:
        self._data = data

    def lines_with(self, needles: list[bytes]) -> dict[int, str]:
        """At least those lines that hold one of the needles, in any letter case."""
        found = dict(self._lines_with_lookalikes)
        for needle in needles:
            found.update(self._search(needle))
        return found

    @cached_property
    def _folded(self) -> bytes:
        # `find` skips by a byte's low six bits, which digits share with small letters only.
        return self._data.upper()

    @cached_property
    def _lines_with_lookalikes(self) -> dict[int, str]:
        # A search for one byte is many times faster than one for two.
        present = (needle for needle in _LOOKALIKES if needle[-1] in self._data)
        return {start: line for needle in present for start, line in self._search(needle)}

    def _search(self, needle: bytes) -> Iterator[tuple[int, str]]:
        folded = self._folded
        at = folded.find(needle) if all(byte in folded for byte in needle) else -1
        while 0 <= at < len(folded):
            start, end = folded.rfind(b"\n", 0, at) + 1, folded.index(b"\n", at)
            yield start, decode(self._data[start:end])
            at = folded.find(needle, end + 1)


class Pattern:
    """A regular expression that ignores case. If it proves too slow, `trouble` says so."""

    def __init__(self, source: str) -> None:
        self._regex = re.compile(source, re.IGNORECASE)
        self._literals = literals.required(source)
        self._needles = [literal.encode().upper() for literal in self._literals]
        self._reach: int | None = None
        self.trouble = ""

    def matches_in(self, block: Block) -> dict[int, tuple[str, int]]:
        """Each line that matches, with the column at which it does."""
        return {} if self._reach == 0 else self._matches(block.lines_with(self._needles))

    def is_in(self, line: str) -> bool:
        return literals.may_match(self._literals, line) and bool(self._matches({0: line}))

    def _matches(self, lines: dict[int, str]) -> dict[int, tuple[str, int]]:
        search = self._regex.search
        while lines and self._reach != 0:
            began, line, found = time.process_time(), "", {}
            try:
                with Deadline(SECONDS_PER_BLOCK):
                    for start, line in lines.items():
                        if line and (match := search(line[: self._reach])):
                            found[start] = line, match.start()
                return found
            except OutOfTime:
                # Time also passes on a machine that is overloaded or asleep.
                if time.process_time() - began > SECONDS_PER_BLOCK / 10:
                    self._restrict(line)
        return {}

    def _restrict(self, slow_line: str) -> None:
        named = f"the pattern {quote(self._regex.pattern)}"
        if self._reach is None and len(slow_line) > SHORT_LINE:
            self._reach = SHORT_LINE
            self.trouble = (
                f"{named} is too slow for long lines, and now sees only their first "
                f"{SHORT_LINE:,} characters. Make it more specific than .* or \\w+."
            )
        else:
            self._reach = 0
            self.trouble = (
                f"{named} backtracks too long and is dropped; the others go on. "
                "Rewrite it without a repeat inside a repeat, such as (a+)+."
            )
