"""Turns a record of the log into what Claude is told of it."""

from __future__ import annotations

import re
from typing import NamedTuple

from hookkit.monitor import clean, quote
from hookkit.text import shorten
from log_watch import syntax
from log_watch.json_lines import read_json
from log_watch.margins import bare
from log_watch.records import Hit, Record
from log_watch.traces import Trace, read_trace

# More than is ever shown, so that a secret at the edge of the shown part is masked as a whole.
_KEPT = 2000
_FOCUS = 30
_CUT_WORD = re.compile(r"\S{0,200}")


class Event(NamedTuple):
    """`parts` is a log line, then exceptions. `focus` is the text that matched in a long line."""

    parts: tuple[str, ...]
    place: str = ""
    focus: str = ""

    def show(self, project: str, length: int) -> str:
        parts = [clean(part, project) for part in self.parts]
        parts[0] = _round_focus(parts[0], " ".join(self.focus.split()), length)
        longest = length
        while sum(min(len(part) + 3, longest) for part in parts) > length:
            longest -= 1
        text = " | ".join(shorten(part, longest) for part in parts)
        return quote(text) + (f" at {quote(self.place)}" if self.place else "")


def read_event(record: Record, project: str) -> Event | None:
    """None if it is to be ignored."""
    lines, hits, _ = record
    if len(lines) == 1:
        return _single_line(hits[0], project) if _is_wanted(record, []) else None
    bodies = record.bodies
    trace = read_trace(bodies, project)
    headlines = lines[:1] if _has_headline(bodies, 0 in hits, trace) else []
    if not _is_wanted(record, headlines + trace.exceptions):
        return None
    return _event(headlines, trace)


def _is_wanted(record: Record, gist: list[str]) -> bool:
    """`ignore` is tried on the matching line and the gist, but not on every frame of a trace."""
    for hit in record.hits.values():
        for rule in hit.rules:
            if not rule.ignore or not any(map(rule.ignores, (hit.line, *gist))):
                return True
    return False


def _has_headline(bodies: list[str], matches: bool, trace: Trace) -> bool:
    """Whether the first line says something of its own, and is not just the line before."""
    first = bodies[0]
    if not trace.exceptions or (syntax.ENTRY.match(first) and "Uncaught " in first):
        return True
    introduces = (syntax.TRACEBACK.search(first) and not syntax.ENTRY.match(first)) or any(
        map(syntax.CARET.match, bodies[1:3])
    )
    repeats = syntax.CRASH.match(first) or first in trace.exceptions
    return matches and bool(first) and not introduces and not repeats


def _single_line(hit: Hit, project: str) -> Event:
    line = hit.line
    if "{" in line and (entry := read_json(bare(line))):
        trace = read_trace(entry.stack, project)
        error = "" if trace.exceptions else entry.error or "".join(entry.stack[:1])
        return _event([entry.headline, "" if error in entry.headline else error], trace)
    focus = line[hit.column : hit.column + _FOCUS]
    if hit.column < _KEPT // 2:
        return Event((_start_of(line),), "", focus)
    near = line[hit.column - _KEPT // 2 :][: _KEPT + 1]
    near = _CUT_WORD.sub("", near, count=1)
    return Event((f"{_start_of(line, _KEPT // 2)} … {_start_of(near)}",), focus=focus)


def _event(headlines: list[str], trace: Trace) -> Event:
    outer, causes = trace.exceptions[:1], trace.exceptions[1:]
    parts = [*filter(None, headlines), *outer, *(f"caused by {root}" for root in causes[-1:])]
    return Event(tuple(map(_start_of, parts or [""])), trace.place)


def _start_of(text: str, size: int = _KEPT) -> str:
    """Without the word that the cut goes through, which could be half a secret."""
    return text if len(text) <= size else _CUT_WORD.sub("", text[size::-1], count=1)[::-1] + "…"


def _round_focus(text: str, focus: str, length: int) -> str:
    """The start of a long line, and then the part that matched."""
    at = text.find(focus[: _FOCUS // 3]) if focus not in text else text.find(focus)
    if len(text) <= length or at < length * 2 // 3:
        return text
    return f"{text[: length // 4]}…{text[at - length // 6 :]}"
