"""One file on its way from bytes to records."""

from __future__ import annotations

from typing import Iterator

from log_watch.lines import LineJoiner, plain
from log_watch.records import Record, RecordFinder, find_hits
from log_watch.settings import Rule
from log_watch.tail import Tail

# How long the rest of a trace is waited for: if it may come, and if it plainly must.
SETTLE_SECONDS = 0.5
PATIENT_SECONDS = 5


class Stream:
    def __init__(self, path: str, tail: Tail, rules: list[Rule], now: float) -> None:
        self.path = path
        self.tail = tail
        self.rules = rules
        self.grew_at = now
        self.has_grown = False
        self._joiner = LineJoiner()
        self._finder = RecordFinder()
        self._line_unchecked = False

    @property
    def undecided(self) -> bool:
        return self._finder.undecided

    def feed(self, block: bytes, now: float) -> Iterator[Record]:
        self.grew_at = now
        self.has_grown = True
        self._finder.feed(self._joiner.feed(block), self.rules)
        self._line_unchecked = bool(self._joiner.unfinished)
        return self._finder.records(final=False)

    def settle(self, now: float) -> Iterator[Record]:
        """What has waited long enough for more."""
        cut_off = self._line_unchecked or self._finder.expects_more
        if now - self.grew_at >= (PATIENT_SECONDS if cut_off else SETTLE_SECONDS):
            yield from self.finish()

    def finish(self) -> Iterator[Record]:
        """A program that dies may leave its last line without an end."""
        if self._line_unchecked and find_hits(plain(self._joiner.unfinished + b"\n"), self.rules):
            self._finder.feed(self._joiner.end_line(), self.rules)
        self._line_unchecked = False
        return self._finder.records(final=True)
