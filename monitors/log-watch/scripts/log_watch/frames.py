"""Reads a frame of a trace, and picks the one that is in the project's own code."""

from __future__ import annotations

import glob
import os
import re
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from log_watch.sources import inside

_PATH = r"(?P<path>(?:[A-Za-z]:)?[^\s:()][^:()]{0,500})"
_FORMS = [
    re.compile(form)
    for form in (
        r'\s+File "(?P<path>.+)", line (?P<line>\d+)(?:, in (?P<name>.+))?',
        r"\s+at (?:\S*/)?(?P<name>[\w.$<>-]+)\((?P<path>[\w$-]+\.\w+):(?P<line>\d+)\)",
        r"\s+at (?:async )?(?:(?P<name>[^(]+) \()?(?P<path>.+?):(?P<line>\d+)(?::\d+)?\)?(?: \{)?$",
        r"#\d+ (?P<path>.+?)\((?P<line>\d+)\): ",
        rf"\s*(?:from )?{_PATH}:(?P<line>\d+):in [`'](?P<name>[^']*)'",
        r"\t(?P<path>.+\.go):(?P<line>\d+)",
    )
]
# Rust and PHP give the innermost place with the message.
_IN_MESSAGE = re.compile(
    r"(?:panicked at (?:'.{0,500}', )?| in | at )"
    r"(?P<path>(?:[A-Za-z]:)?(?:(?! in | at )[^:]){1,500}\.(?:rs|php))(?::| on line )(?P<line>\d+)"
)
_DEPENDENCY = re.compile(
    r"(?:^|/)(?:node_modules|vendor|(?:site|dist)-packages|\.venv|gems|\.cargo|pkg/mod)/"
)
_RUNTIME = re.compile(
    r"^(?:node:|internal/|<|library/|/rustc/|/usr/(?:local/)?(?:lib|go|share)/)"
    r"|/lib/(?:python\d|ruby/)|/Lib/|/go[-\d.]*/(?:libexec/)?src/"
    r"|^(?:javax?|jakarta|jdk|sun|kotlinx?|scala|org/(?:apache|springframework|hibernate))/"
)
_JVM_FILE = (".java", ".kt", ".scala", ".groovy")
_JVM_ROOTS = ("", "src", "src/*/*", "*/src/*/*", "*/*/src/*/*")


class Frame(NamedTuple):
    path: str
    line: str
    name: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}" + (f" in {self.name}" if self.name else "")


@lru_cache(maxsize=256)
def read_frame(line: str) -> Frame | None:
    return next((_frame(found) for form in _FORMS if (found := form.match(line))), None)


def frame_in_message(line: str) -> Frame | None:
    found = _IN_MESSAGE.search(line) if ".rs:" in line or ".php" in line else None
    return _frame(found) if found else None


def innermost_own(frames: list[Frame], project: str) -> Frame | None:
    """Of frames from the innermost outwards: one in the project, or else the next best."""
    for frame in frames:
        if path := _in_project(frame.path, project):
            return frame._replace(path=path)
    return min(frames, key=lambda frame: _is_foreign(frame.path), default=None)


def _frame(found: re.Match[str]) -> Frame:
    path, name = found["path"].replace("\\", "/"), found.groupdict().get("name") or ""
    if path.startswith("file://"):
        path = unquote(re.sub(r"^file://(?:/(?=\w:))?", "", path))
    elif path.endswith(_JVM_FILE):
        *package, _, name = f".{name}".split(".")
        path = "/".join([*package[1:], path])
    return Frame(path, found["line"], name)


@lru_cache(maxsize=256)
def _is_foreign(path: str) -> bool:
    return bool(_DEPENDENCY.search(path) or _RUNTIME.search(path))


@lru_cache(maxsize=2048)
def _in_project(path: str, project: str) -> str | None:
    if relative := inside(project, path) or inside(os.path.realpath(project), path):
        return None if _DEPENDENCY.search(relative) else relative
    if _is_foreign(path):
        return None
    if path.endswith(_JVM_FILE):
        places = (os.path.join(glob.escape(project), root, path) for root in _JVM_ROOTS)
        return next((inside(project, file) for place in places for file in glob.iglob(place)), None)
    # In a container the project has another root, such as /app.
    parts = [part for part in path.split("/") if part not in ("", ".", "..")]
    endings = ("/".join(parts[skipped:]) for skipped in range(len(parts)))
    return next((end for end in endings if os.path.isfile(os.path.join(project, end))), None)
