"""Finds the lines that a user's pattern matches, quickly and in a limited time."""

from __future__ import annotations

import re
import time
from typing import Iterator

from hookkit import literals
from hookkit.deadline import Deadline, OutOfTime
from hookkit.monitor import quote

SECONDS_PER_BLOCK = 1.0
SHORT_LINE = 2000
_BLOCKS_PER_CHOICE = 64
_BYTES_SEARCHED_FOR_A_LINE = 8000
_LOOKALIKES = [char.encode() for char in literals.LOOKALIKES]


def decode(line: bytes) -> str:
    return line.decode("utf-8", "replace").rstrip("\r")


class Block:
    """Whole lines. A line is known by the offset of its start."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        # A search skips by a byte's low six bits, which digits share with small letters only.
        self._folded = data.upper()
        self._searched: dict[bytes, list[tuple[int, int]]] = {}
        self._lookalikes = [] if data.isascii() else _LOOKALIKES

    def lines_with(self, needles: list[bytes]) -> dict[int, str]:
        """At least those lines that hold one of the needles, in any letter case."""
        return {
            start: decode(self._data[start:end])
            for needle in needles + self._lookalikes
            for start, end in self._spans(needle)
        }

    def cost(self, needles: list[bytes]) -> float:
        """Of `lines_with`, counted in lines found."""
        search = len(self._data) / _BYTES_SEARCHED_FOR_A_LINE
        return sum(search + self._folded.count(needle) for needle in needles)

    def _spans(self, needle: bytes) -> list[tuple[int, int]]:
        """A line with FATAL ERROR is among those with ERROR, which may be known already."""
        for part, spans in self._searched.items():
            if part in needle:
                return [span for span in spans if self._folded.find(needle, *span) >= 0]
        self._searched[needle] = list(self._search(needle))
        return self._searched[needle]

    def _search(self, needle: bytes) -> Iterator[tuple[int, int]]:
        folded = self._folded
        # A search for one byte is many times faster than one for more.
        start = len(folded) if all(map(folded.__contains__, needle)) else 0
        # Backwards, as `rfind` is faster than `find` on a text of this size.
        while start and (at := folded.rfind(needle, 0, start - 1)) >= 0:
            start = folded.rfind(b"\n", 0, at) + 1
            yield start, folded.index(b"\n", at)


class Pattern:
    """A regular expression that ignores case. If it proves too slow, `trouble` says so."""

    def __init__(self, source: str) -> None:
        self._regex = re.compile(source, re.IGNORECASE)
        self._literals = literals.required(source)
        choices = literals.choices(source) or [self._literals]
        self._choices = [[literal.encode().upper() for literal in each] for each in choices]
        self._blocks = 0
        self._reach: int | None = None
        self.trouble = ""

    def matches_in(self, block: Block) -> dict[int, tuple[str, int]]:
        """Each line that matches, with the column at which it does."""
        # What is rare in one log, such as `"level":`, is on every line of another.
        if self._blocks % _BLOCKS_PER_CHOICE == 0:
            self._needles = min(self._choices, key=block.cost)
        self._blocks += 1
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
