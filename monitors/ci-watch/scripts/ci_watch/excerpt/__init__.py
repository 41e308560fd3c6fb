"""Finds the cause of a failure in a job's log."""

from __future__ import annotations

from itertools import islice

from ci_watch.excerpt import diagnostics, runners
from ci_watch.excerpt.general import likely_cause
from ci_watch.excerpt.steps import ERROR_MARK, failed_outputs

STEPS_TRIED = 3


def causes(log: bytes, started: str = "", ended: str = "") -> list[str]:
    """Each failed test or error of the step that failed between these times, first one first."""
    for output in islice(failed_outputs(log, started, ended), STEPS_TRIED):
        if found := _faults(output) or likely_cause(output).splitlines():
            return list(dict.fromkeys(" ".join(text.split()) for text in found))
    return []


def _faults(output: str) -> list[str]:
    # Problem matchers put the mark in front of a tool's own lines.
    plain = output.replace(ERROR_MARK, "")
    # Tests come first, as those that pass may print compiler errors on purpose.
    for read in (*runners.READERS, *diagnostics.READERS):
        if faults := list(read(plain)):
            return [fault.text for fault in faults]
    return []
