"""Finds the matching lines of a log, each with the stack trace that it is a part of."""

from __future__ import annotations

from collections import deque
from typing import Iterator, NamedTuple, Tuple

from log_watch import syntax
from log_watch.extent import MAX_GAP, Extent, Verdict, may_be_inside
from log_watch.lines import GOES_ON
from log_watch.margins import THREE_ENTRIES, behind, margin_of
from log_watch.patterns import Block, decode
from log_watch.settings import Rule

# How much of a trace is read, before and after its first matching line.
LOOK_BACK = 64 * 1024
LOOK_AHEAD = 256 * 1024


class Hit(NamedTuple):
    line: str
    column: int
    rules: list[Rule]


class Record(NamedTuple):
    """One line, or one trace. `hits` has the lines that match, by their index."""

    lines: list[str]
    hits: dict[int, Hit]
    margin: str = ""

    @property
    def bodies(self) -> list[str]:
        return [behind(self.margin, syntax.body(line)) or "" for line in self.lines]


# A record, its start and its end.
_Placed = Tuple[Record, int, int]


def find_hits(lines: bytes, rules: list[Rule]) -> dict[int, Hit]:
    block = Block(lines)
    hits: dict[int, Hit] = {}
    for rule in rules:
        for pattern in rule.match:
            for start, (line, column) in pattern.matches_in(block).items():
                hits.setdefault(start, Hit(line, column, [])).rules.append(rule)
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
            hit = self._open[0]
            found = self._lone_line(hit) or self._record_round(hit, final)
            if not found:
                return
            record, start, end = found
            for _ in record.hits:
                del self._hits[self._open.popleft()]
            is_told = start == self._done and record.lines[0].startswith(GOES_ON)
            self._done = end
            if not is_told:
                yield record

    def _lone_line(self, hit: int) -> _Placed | None:
        """A short cut for the commonest match."""
        text, at = self._text, hit - self._base
        if not at or not THREE_ENTRIES.match(text, text.rfind(b"\n", 0, at - 1) + 1):
            return None
        found = self._hits[hit]
        return Record([found.line], {0: found}), hit, text.index(b"\n", at) + 1 + self._base

    def _record_round(self, hit: int, final: bool) -> _Placed | None:
        found = self._record_at(self._earliest_start(hit), hit + LOOK_AHEAD, final)
        while found and found[2] <= hit:
            found = self._record_at(found[2], hit + LOOK_AHEAD, final)
        return found

    def _earliest_start(self, hit: int) -> int:
        if hit == self._done:
            return hit
        own = syntax.body(self._hits[hit].line)
        start, gap, margin = hit, 0, margin_of(own)
        while start > self._done and gap <= MAX_GAP:
            before = self._text.rfind(b"\n", 0, start - self._base - 1) + 1 + self._base
            body = behind(margin, syntax.body(self._line(before)[0]))
            if body is None or before < hit - LOOK_BACK:
                break
            if start == hit and syntax.ENTRY.match(behind(margin, own) or ""):
                break
            start, gap = before, 0 if may_be_inside(body) else gap + 1
            if syntax.ENTRY.match(body):
                break
        return start

    def _record_at(self, start: int, limit: int, final: bool) -> _Placed | None:
        """The record's margin is the second line's, if the first has that too."""
        first, end = self._line(start)
        lines, hits = [first], {0: self._hits[start]} if start in self._hits else {}
        margin, extent, taken, at = "", None, 1, end
        while at < min(self._base + len(self._text), limit):
            whole, following = self._line(at)
            line = syntax.body(whole)
            if not extent:
                margin, opening = _shared_margin(syntax.body(first), line)
            body = behind(margin, line)
            if body is None or syntax.ENTRY.match(body):
                break
            extent = extent or Extent(opening)
            verdict = extent.judge(body, at in self._hits)
            if verdict is Verdict.ENDS:
                break
            if at in self._hits:
                hits[len(lines)] = self._hits[at]
            lines.append(whole)
            at = following
            if verdict is Verdict.BELONGS:
                taken, end = len(lines), at
        else:
            self.expects_more = (extent or Extent(syntax.body(first))).awaits_message
            if not final and at < limit:
                return None
        if taken < len(lines):
            lines, hits = lines[:taken], {n: hit for n, hit in hits.items() if n < taken}
        return Record(lines, hits, margin if taken > 1 else ""), start, end

    def _line(self, start: int) -> tuple[str, int]:
        """The line, and the start of the next."""
        end = self._text.index(b"\n", start - self._base)
        return decode(self._text[start - self._base : end]), end + 1 + self._base


def _shared_margin(first: str, second: str) -> tuple[str, str]:
    """The margin, and the first line without it."""
    margin = margin_of(second)
    opening = behind(margin, first)
    return ("", first) if opening is None else (margin, opening)
