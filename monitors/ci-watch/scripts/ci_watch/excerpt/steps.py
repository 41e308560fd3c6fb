"""Cuts the output of the failed step from a job's log, and takes off the runner's decoration."""

from __future__ import annotations

import json
import re
from typing import Iterator

from hookkit.text import printable

MAX_LINE = 1000
ERROR_MARK = "##[error]"

_BLOCK = 1 << 18
_EXIT = b"##[error]Process completed with exit code"
_HEADER = b"##[group]Run "
_TIME_WIDTH = len("2026-01-01T00:00:00")
_STAMP = r"\d{4}-\d\d-\d\dT[\d:.]+Z ?"
# A script can open a group called "Run ..." too, but only the runner's lists the step's inputs.
_INPUTS = re.compile(rb"Z (?:shell: |with:|env:)|\A.*\n.*\Z")
_STEP_END = re.compile(rb"Z (?:##\[group\]Run |Post job cleanup|Cleaning up orphan processes)")
_PREFIXES = re.compile(
    rf"\n(?:{_STAMP})?(?:##\[(?:debug|command|endgroup|warning|notice)\].*|##\[group\]"
    r"|INTERNALERROR> "  # pytest
    r"|#\d+ \d+\.\d+ "  # docker build
    r"|[\w.-]+-\d+ +\| "  # docker compose
    r"|(?:[@\w/.-]+:|[\w.-]+/[\w/.-]+ )(?:build|test|lint|check|type-?check)[\w:-]*: "  # monorepos
    r")?"
)
# What `go test -json` prints.
_GO_EVENT = re.compile(
    r'\{"(?:Time|ImportPath)":(?:.*?"Output":("(?:[^"\\\n]|\\["\\nrt]|\\u[\da-f]{4})*"))?.*'
)
_WORKSPACE = re.compile(r"(?:/home/runner/work|/Users/runner/work|/__w|D:\\a)([/\\][\w.-]+)\1[/\\]")


def failed_outputs(log: bytes, started: str = "", ended: str = "") -> Iterator[str]:
    """The output of the step that failed between these times, then that of earlier failed steps.

    A step that is allowed to fail leaves the same marks, so only the times tell them apart.
    """
    position = _last_error(log, started, ended)
    while position >= 0:
        start = _output_start(log, position)
        yield _clean(log, start, _output_end(log, position))
        position = log.rfind(_EXIT, 0, start)


def _last_error(log: bytes, started: str, ended: str) -> int:
    first, last = (time[:_TIME_WIDTH].encode() for time in (started, ended))
    found = {mark: list(_occurrences(log, mark)) for mark in (_EXIT, ERROR_MARK.encode())}
    in_time = [[at for at in each if first <= _time(log, at) <= last] for each in found.values()]
    return next((each[-1] for each in (*in_time, *found.values()) if each), len(log))


def _occurrences(log: bytes, mark: bytes) -> Iterator[int]:
    return (found.start() for found in re.finditer(re.escape(mark), log))


def _time(log: bytes, position: int) -> bytes:
    line = log.rfind(b"\n", max(0, position - MAX_LINE), position) + 1
    return log[line : line + _TIME_WIDTH]


def _output_start(log: bytes, end: int) -> int:
    limit = end
    while (header := log.rfind(_HEADER, 0, limit)) >= 0:
        closed = log.find(b"##[endgroup]", header, limit)
        if closed >= 0 and _INPUTS.search(log[header:closed]):
            return closed
        limit = header
    return 0


def _output_end(log: bytes, error: int) -> int:
    """An action may go on writing after its error; a script's exit code is its last line."""
    if log.startswith(_EXIT, error):
        return error
    following = _STEP_END.search(log, error)
    return log.rfind(b"\n", 0, following.start()) if following else len(log)


def _clean(log: bytes, start: int, end: int) -> str:
    """Lines, each with a line feed before and after it, which lets patterns start on a literal."""
    blocks = []
    # In blocks, as each pass makes a copy.
    while start < end:
        line_end = log.find(b"\n", start + _BLOCK, end)
        stop = end if line_end < 0 else line_end
        blocks.append(_clean_block(log[start:stop]))
        start = stop + 1
    return "".join([*blocks, "\n"])


def _clean_block(block: bytes) -> str:
    lines = _GO_EVENT.sub(_go_output, block.decode("utf-8-sig", "replace")).split("\n")
    # A progress bar redraws its line after each carriage return.
    shown = "\n".join([line.rstrip("\r").rpartition("\r")[2][:MAX_LINE] for line in lines])
    return _WORKSPACE.sub("", _PREFIXES.sub("\n", "\n" + printable(shown)))


def _go_output(event: re.Match[str]) -> str:
    return str(json.loads(event[1] or '""', strict=False)).rstrip("\n")
