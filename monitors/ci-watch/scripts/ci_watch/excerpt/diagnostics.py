"""Errors of compilers, type checkers and linters: the place and the message."""

from __future__ import annotations

import re
from typing import Iterator

from ci_watch.excerpt.reading import described, first_matches, lines_after, until

_PLACE = r"(?:[A-Z]:)?[^\s:(]+\.\w{1,7}(?::\d+(?::\d+)?|\(\d+(?:,\d+)?\)|:\[\d+,\d+\])"
_ON_ONE_LINE = re.compile(
    rf"\n *((?:\[ERROR\] |e: (?:file://)?){_PLACE}.+"  # Maven, Kotlin
    rf"|{_PLACE}(?::| -|) (?:fatal )?error\b.+"  # tsc, mypy, pyright, gcc, clang, javac, MSBuild
    r"|(?:vet: )?\S+\.go:\d+:\d+: .+"
    r"|\S+\.py:\d+:\d+: [A-Z]+\d+:? .+"  # flake8, pylint
    r"|error TS\d+: .+)"
    r"(?:\n  +([A-Z](?!.*\berror ).*\.)(?=\n))*"  # tsc's reasons, of which the last is the root
)
_ABOVE_AN_ARROW = re.compile(r"\n((?!warning|note|help)\w.*)\n *--> (\S+:\d+)")  # rustc, ruff
_ESLINT_LIST = re.compile(r"\n +\d+:\d+ +(?:error|warning) .*(?:\n +\d+:\d+ .*)*")
_ESLINT_PROBLEM = re.compile(r"(\d+:\d+) +(error|warning) +(.*)")


def compiler(output: str) -> Iterator[str]:
    for found in first_matches(_ON_ONE_LINE, output):
        yield " ".join(filter(None, found.groups()))


def annotated_source(output: str) -> Iterator[str]:
    for found in first_matches(_ABOVE_AN_ARROW, output):
        source = until(r"[a-zA-Z]", lines_after(output, found.end(), 12))
        labels = [label[1] for label in map(re.compile(r".*\^ (\w.*)").match, source) if label]
        yield described("", found[2], [", ".join([found[1], *labels[:1]])])


def eslint(output: str) -> Iterator[str]:
    wanted = "warning" if "ESLint found too many warnings" in output else "error"
    for found in _ESLINT_LIST.finditer(output):
        file = output[output.rfind("\n", 0, found.start()) + 1 : found.start()]
        for place, severity, message in _ESLINT_PROBLEM.findall(found[0]):
            if severity in ("error", wanted):
                yield f"{file}:{place} {severity} {message}"


READERS = (compiler, annotated_source, eslint)
