"""Reduces the lines of a stack trace to its exceptions and one place."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from log_watch import syntax
from log_watch.frames import Frame, frame_in_message, innermost_own, read_frame

_MAX_LINE = 4000
# Frames are cached, so their length bounds the memory.
_MAX_FRAME = 1000


class Trace(NamedTuple):
    """`exceptions` goes from the outermost to the root cause. It may lack the first line's."""

    exceptions: list[str]
    place: str


@dataclass
class _Raised:
    message: str = ""
    frames: list[Frame] = field(default_factory=list)
    is_python: bool = False


def read_trace(lines: list[str], project: str) -> Trace:
    chain = [_Raised()]
    root_first = False
    previous = ""
    for number, whole in enumerate(lines):
        line = whole[:_MAX_LINE]
        if margin := syntax.IN_GROUP.match(line):
            line = line[margin.end() :]
        root_first |= bool(syntax.PYTHON_CHAIN.match(line)) or line.startswith("Next ")
        if number > 1 and line.lstrip().startswith("at ") and chain == [_Raised()]:
            # Whatever its class is called, the exception stands before its first frame.
            chain[0].message = previous.strip()
        _add(chain, line, previous)
        previous = line
    if root_first:
        chain.reverse()
    place = innermost_own([frame for raised in chain[::-1] for frame in raised.frames], project)
    return Trace([raised.message for raised in chain if raised.message], str(place or ""))


def _add(chain: list[_Raised], line: str, previous: str) -> None:
    raised = chain[-1]
    if syntax.TRACEBACK.search(line):
        chain.append(_Raised(is_python=True))
    elif cause := syntax.CAUSE.match(line):
        chain.append(_Raised(line[cause.end() :], _listed(frame_in_message(line))))
    elif frame := read_frame(line[:_MAX_FRAME]):
        if frame.path.endswith(".go"):
            frame = frame._replace(name=previous.rpartition("(")[0].rpartition("/")[2])
        raised.frames.insert(0 if raised.is_python else len(raised.frames), frame)
        if crash := syntax.RUBY_CRASH.match(line):
            raised.message = line[crash.end() :]
    elif line.startswith("panic(") and syntax.GO_CALL.match(line):
        # The frames so far are those of the handler that recovered.
        raised.frames.clear()
    elif line.startswith("  thrown in "):  # PHP
        raised.frames[:0] = _listed(frame_in_message(line))
    elif line.startswith(("  left: ", " right: ")):  # Rust's assert_eq!
        raised.message += line
    elif previous.endswith("[errors]: ["):  # Node's AggregateError
        chain.append(_Raised(line.strip()))
    elif not raised.message and not syntax.is_indented(line):
        _add_text(raised, line, previous)


def _add_text(raised: _Raised, line: str, previous: str) -> None:
    if syntax.RUST_PANIC.search(previous) and previous.endswith(":"):
        raised.message = f"panicked: {line}"
    elif raised.is_python:
        raised.message = line
    else:
        raised.frames += _listed(frame_in_message(line))
        names_it = syntax.EXCEPTION.match(line) or syntax.CRASH.match(line)
        if names_it and not (syntax.RUST_PANIC.match(line) and line.endswith(":")):
            raised.message = line


def _listed(frame: Frame | None) -> list[Frame]:
    return [frame] if frame else []
