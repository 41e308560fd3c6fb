"""Decides what is said of one log, and when: new errors, counts of repeats, what is held back."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Iterator

from log_watch.backlog import Backlog, Waiting
from log_watch.events import Event
from log_watch.likeness import fingerprint
from log_watch.settings import Limits

MINUTE = 60
FORGOTTEN_AFTER = 10 * MINUTE
LONGEST_WAIT = 60 * MINUTE
BURST_SECONDS = 10
MAX_REMEMBERED = 500
EXAMPLES = 3
EXAMPLE_LENGTH = 110


@dataclass
class _Told:
    example: str
    told_at: float
    seen_at: float
    repeats: int = 0
    wait: float = MINUTE

    def is_forgotten(self, now: float) -> bool:
        return not self.repeats and now - self.seen_at >= FORGOTTEN_AFTER

    def is_due(self, now: float) -> bool:
        """Ever more rarely while the error goes on, and a minute after it stops."""
        return bool(self.repeats) and now >= min(self.told_at + self.wait, self.seen_at + MINUTE)


class Digest:
    def __init__(self, project: str, limits: Limits) -> None:
        self.limits = limits
        self._project = project
        self._backlog = Backlog()
        self._told: dict[bytes, _Told] = {}
        self._recent: list[float] = []
        self._next_count = self._next_summary = float("-inf")

    def add(self, event: Event, now: float) -> None:
        key = fingerprint(event)
        told = self._told.get(key)
        if told and not told.is_forgotten(now):
            told.repeats += 1
            told.seen_at = now
        else:
            self._backlog.add(key, event, self.limits.lines_per_minute + 1)

    def is_spent(self, now: float) -> bool:
        return not self._backlog.count and all(t.is_forgotten(now) for t in self._told.values())

    def lines(self, now: float, more_to_come: bool) -> Iterator[str]:
        """What is held back is summed up only when the burst is read, or has lasted a while."""
        self._recent = [told_at for told_at in self._recent if now - told_at < MINUTE]
        for waiting in self._backlog.take(self.limits.lines_per_minute - len(self._recent), now):
            self._recent.append(now)
            self._remember(waiting, now).repeats = waiting.count - 1
            yield waiting.event.show(self._project, self.limits.line_length)
        in_burst = more_to_come and any(now - at < BURST_SECONDS for at in self._recent)
        if now >= self._next_summary and self._backlog.count and not in_burst:
            self._next_summary = now + MINUTE
            yield self._summary(now)
        if now >= self._next_count and (due := [t for t in self._told.values() if t.is_due(now)]):
            self._next_count = now + MINUTE
            yield _counts(due, now)

    def _remember(self, waiting: Waiting, now: float) -> _Told:
        if len(self._told) >= MAX_REMEMBERED:
            del self._told[min(self._told, key=lambda key: self._told[key].seen_at)]
        # The exception says more than the log line before it.
        gist = waiting.event._replace(parts=waiting.event.parts[-1:])
        told = _Told(gist.show(self._project, EXAMPLE_LENGTH), now, now)
        self._told[waiting.fingerprint] = told
        return told

    def _summary(self, now: float) -> str:
        total = self._backlog.count
        examples = self._backlog.take_examples(EXAMPLES, now)
        named = [
            (f"{count:,} like " if count > 1 else "") + self._remember(first, now).example
            for first, count in examples
        ]
        others = total - sum(count for _, count in examples)
        limit = f"the limit is {self.limits.lines_per_minute} a minute"
        return f"held back {total:,} more ({limit}): {_listed(named, others)}"


def _counts(due: list[_Told], now: float) -> str:
    due.sort(key=lambda told: -told.repeats)
    named = [
        f"{told.repeats:,} more {'time' if told.repeats == 1 else 'times'} {told.example}"
        for told in due[:EXAMPLES]
    ]
    others = sum(told.repeats for told in due[EXAMPLES:])
    for told in due:
        told.repeats, told.told_at, told.wait = 0, now, min(told.wait * 4, LONGEST_WAIT)
    return f"repeated {_listed(named, others)}"


def _listed(named: list[str], others: int) -> str:
    return "; ".join(named + ([f"{others:,} others"] if others else []))
