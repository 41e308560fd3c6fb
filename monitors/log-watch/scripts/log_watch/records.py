"""Finds the matching lines of a log, each with the stack trace that it is a part of."""

from __future__ import annotations

from collections import deque
from typing import Iterator, NamedTuple

from log_watch import syntax
from log_watch.extent import MAX_GAP, Extent, Verdict, may_be_inside
from log_watch.lines import GOES_ON
from log_watch.patterns import Block, decode
from log_watch.settings import Rule

# How much of a trace is read, before and after its first matching line.
LOOK_BACK = 64 * 1024
LOOK_AHEAD = 256 * 1024


class Hit(NamedTuple):
    column: int
    rules: list[Rule]


class Record(NamedTuple):
    """One line, or one trace. `hits` has the lines that match, by their index."""

    lines: list[str]
    hits: dict[int, Hit]


def find_hits(lines: bytes, rules: list[Rule]) -> dict[int, Hit]:
    block = Block(lines)
    hits: dict[int, Hit] = {}
    for rule in rules:
        for pattern in rule.match:
            for start, column in pattern.matches_in(block).items():
                hits.setdefault(start, Hit(column, [])).rules.append(rule)
    return hits


class RecordFinder:
    """Splits only the lines round a match. Offsets count from the first line that it was fed."""

    def __init__(self) -> None:
        self.expects_more = False
        self._text = b""
        self._base = 0
        self._done = 0
        self._hits: dict[int, Hit] = {}
        self._open: deque[int] = deque()

    @property
    def undecided(self) -> bool:
        """Whether a match waits for the lines that may yet follow it."""
        return bool(self._open)

    def feed(self, lines: bytes, rules: list[Rule]) -> None:
        end = self._base + len(self._text)
        keep_from = max(self._done, (self._open[0] if self._open else end) - LOOK_BACK - 1)
        keep_from = max(keep_from, self._base)
        self._text = self._text[keep_from - self._base :] + lines
        self._base = keep_from
        for start, hit in sorted(find_hits(lines, rules).items()):
            self._hits[end + start] = hit
            self._open.append(end + start)

    def records(self, final: bool) -> Iterator[Record]:
        """Those that are complete, or all if no more lines are to be waited for."""
        while self._open:
            lines = self._lines_round(self._open[0], final)
            if lines is None:
                return
            hits = {n: self._hits.pop(at) for n, at in enumerate(lines) if at in self._hits}
            for _ in hits:
                self._open.popleft()
            is_told = lines.get(self._done, "").startswith(GOES_ON)
            self._done = self._next_line(max(lines))
            if not is_told:
                yield Record(list(lines.values()), hits)

    def _lines_round(self, hit: int, final: bool) -> dict[int, str] | None:
        start = self._earliest_start(hit)
        while (lines := self._record_at(start, hit + LOOK_AHEAD, final)) and hit not in lines:
            start = self._next_line(max(lines))
        return lines

    def _earliest_start(self, hit: int) -> int:
        start, gap = hit, 0
        line = syntax.body(self._line(hit))
        while start > self._done and gap <= MAX_GAP and not syntax.ENTRY.match(line):
            before = self._text.rfind(b"\n", 0, start - self._base - 1) + 1 + self._base
            if before < hit - LOOK_BACK:
                break
            start, line = before, syntax.body(self._line(before))
            gap = 0 if may_be_inside(line) else gap + 1
        return start

    def _record_at(self, start: int, limit: int, final: bool) -> dict[int, str] | None:
        lines = {start: self._line(start)}
        gap: dict[int, str] = {}
        extent = None
        at, end = start, self._base + len(self._text)
        while (at := self._next_line(at)) < min(end, limit):
            gap[at] = self._line(at)
            line = syntax.body(gap[at])
            if syntax.ENTRY.match(line):
                return lines
            extent = extent or Extent(syntax.body(lines[start]))
            verdict = extent.judge(line, at in self._hits)
            if verdict is Verdict.ENDS:
                return lines
            if verdict is Verdict.BELONGS:
                lines.update(gap)
                gap.clear()
        self.expects_more = (extent or Extent(syntax.body(lines[start]))).awaits_message
        return lines if final or at >= limit else None

    def _line(self, start: int) -> str:
        start -= self._base
        return decode(self._text[start : self._text.index(b"\n", start)])

    def _next_line(self, start: int) -> int:
        return self._text.index(b"\n", start - self._base) + 1 + self._base
