"""The files of a session that need another look when Claude stops."""

from __future__ import annotations

from hookkit.state import State
from project_checks import NAME


class Waiting:
    """A row of numbered slots, so that parallel hooks can each claim one without a lock."""

    def __init__(self, session: str) -> None:
        self._state = State(NAME, session)

    def add(self, path: str) -> None:
        if path not in (slots := self._slots()):
            number = len(slots)
            while not self._state.first_time(f"slot-{number}"):
                number += 1
            self._state.write(f"slot-{number}", {"path": path})

    def take(self) -> list[str]:
        slots = self._slots()
        for number in range(len(slots)):
            self._state.forget(f"slot-{number}")
        return list(dict.fromkeys(filter(None, slots)))

    def _slots(self) -> list[str]:
        paths: list[str] = []
        while self._state.has(name := f"slot-{len(paths)}"):
            paths.append(str(self._state.read(name).get("path", "")))
        return paths
