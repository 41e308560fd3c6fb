"""What the readers of tools' output share."""

from __future__ import annotations

import re
from itertools import islice
from typing import Pattern

MAX_FAULTS = 100
_LOOKAHEAD = 20_000
_NOT_OURS = re.compile(
    r"node_modules|node:|site-packages|/lib/python|<frozen|/rustc/|\.cargo/|_testmain\.go"
)
_PLACE = re.compile(r"(?<![^\s(])(?:file://)?([^\s():]+\.[a-z]{1,6}:\d+)")


def first_matches(pattern: Pattern[str], output: str) -> list[re.Match[str]]:
    return list(islice(pattern.finditer(output), MAX_FAULTS))


def lines_after(output: str, position: int, most: int = 60) -> list[str]:
    """The lines with text on them below the one at `position`, stripped."""
    start = output.find("\n", position) + 1
    lines = output[start : start + _LOOKAHEAD].split("\n", most * 2)[:-1]
    return [line.strip() for line in lines if line.strip()][:most]


def until(pattern: str, lines: list[str]) -> list[str]:
    """The lines before the first that starts with the pattern."""
    stop = re.compile(pattern)
    return lines[: next((n for n, line in enumerate(lines) if stop.match(line)), len(lines))]


def own_place(frames: list[str]) -> str:
    """The first file:line that is not in a dependency or the runtime."""
    places = (_PLACE.search(frame) for frame in frames if not _NOT_OURS.search(frame))
    return next((place[1] for place in places if place), "")


def described(name: str, place: str, message: list[str]) -> str:
    title = f"{name} ({place})" if name and place else name or place
    return ": ".join(part for part in (title, " ".join(message)) if part)
