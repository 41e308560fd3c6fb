"""Finds the cause of a failure in a job's log."""

from __future__ import annotations

import re
from itertools import islice

from ci_watch.excerpt import crashes, diagnostics, runners
from ci_watch.excerpt.general import likely_cause, where_stopped
from ci_watch.excerpt.steps import ERROR_MARK, failed_outputs

STEPS_TRIED = 3
# About what a line has room for, beside the names of the job and the command for its log.
ROOM = 200
_FOLDERS = re.compile(r"(?<![^\s(])/?(?:[\w.@-]+/){2,}(?=[\w.-]+\.\w+[:( ])")


def causes(log: bytes, started: str = "", ended: str = "") -> list[str]:
    """Each failed test or error of the step that failed between these times, first one first."""
    for output in islice(failed_outputs(log, started, ended), STEPS_TRIED):
        found = [*where_stopped(output).splitlines(), *_faults(output)]
        if found := found or likely_cause(output).splitlines():
            return list(dict.fromkeys(map(_compact, found)))
    return []


def _compact(text: str) -> str:
    """Folders go before the message does. Nothing is cut here, as it has not been masked yet."""
    line = " ".join(text.split())
    return _FOLDERS.sub("…/", line) if len(line) > ROOM else line


def _faults(output: str) -> list[str]:
    # Problem matchers put the mark in front of a tool's own lines.
    plain = output.replace(ERROR_MARK, "")
    # Tests come first, as those that pass may print compiler errors on purpose.
    for read in (*runners.READERS, *diagnostics.READERS, *crashes.READERS):
        if faults := list(read(plain)):
            return faults
    return []
