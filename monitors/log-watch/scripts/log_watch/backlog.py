"""New errors that wait their turn, in families of like ones, so that no flood buries another."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

from log_watch import likeness
from log_watch.events import Event

MAX_FAMILIES = 40


@dataclass(eq=False)
class Waiting:
    fingerprint: bytes
    event: Event
    number: int
    count: int = 1


@dataclass(eq=False)
class Family:
    words: frozenset[bytes]
    members: list[Waiting] = field(default_factory=list)
    unkept: int = 0
    last_turn: float = -math.inf

    @property
    def count(self) -> int:
        return self.unkept + sum(member.count for member in self.members)


class Backlog:
    def __init__(self) -> None:
        self._families: list[Family] = []
        self._waiting: dict[bytes, Waiting] = {}
        self._unkept = 0
        self._added = 0

    @property
    def count(self) -> int:
        return self._unkept + sum(family.count for family in self._families)

    def add(self, fingerprint: bytes, event: Event, family_size: int) -> None:
        self._added += 1
        if known := self._waiting.get(fingerprint):
            known.count += 1
            return
        family = self._family(likeness.words(fingerprint))
        if len(family.members) < family_size:
            family.members.append(Waiting(fingerprint, event, self._added))
            self._waiting[fingerprint] = family.members[-1]
        else:
            family.unkept += 1

    def take(self, room: int, now: float) -> list[Waiting]:
        """The families take turns. One that floods leaves the last place to a newcomer."""
        taken: list[Waiting] = []
        while len(taken) < room and (in_line := self._in_line()):
            family = in_line[0]
            floods = now - family.last_turn < 60 and family.count > family.members[0].count
            if floods and len(taken) == room - 1:
                break
            family.last_turn = now
            taken.append(self._waiting.pop(family.members.pop(0).fingerprint))
        return sorted(taken, key=lambda waiting: waiting.number)

    def take_examples(self, most: int, now: float) -> list[tuple[Waiting, int]]:
        """Whole families, each as its first member and its count. What was not kept goes too."""
        examples = []
        for family in self._in_line()[:most]:
            examples.append((family.members[0], family.count))
            family.last_turn = now
            self._empty(family)
        self._unkept = 0
        for family in self._families:
            family.unkept = 0
        return examples

    def _in_line(self) -> list[Family]:
        waiting = (family for family in self._families if family.members)
        return sorted(waiting, key=lambda family: (family.last_turn, family.members[0].number))

    def _family(self, words: frozenset[bytes]) -> Family:
        for family in reversed(self._families):
            if likeness.are_alike(words, family.words):
                return family
        if len(self._families) == MAX_FAMILIES:
            # The first errors of a burst show its cause, and the last ones how it ended.
            middle = self._families[MAX_FAMILIES // 2]
            spare = next((family for family in self._families if not family.members), middle)
            self._unkept += spare.count
            self._empty(spare)
            self._families.remove(spare)
        self._families.append(Family(words))
        return self._families[-1]

    def _empty(self, family: Family) -> None:
        for member in family.members:
            del self._waiting[member.fingerprint]
        family.members, family.unkept = [], 0
