"""What every check reports: a place, what the user would suffer, and the fix."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from hookkit.text import closest

# An error is sure to break. A warning may only be newer than our tables. A notice is advice.
Level = Literal["error", "warning", "notice"]


@dataclass(frozen=True, order=True)
class Location:
    """A file, absolute or relative to the report's root, and a line in it (0: the whole file)."""

    file: Path
    line: int = 0


@dataclass(frozen=True, order=True)
class Finding:
    """`rule` is a short kebab-case name for the kind of fault; the texts are whole sentences."""

    where: Location
    level: Level
    rule: str
    problem: str
    fix: str


def error(where: Location, rule: str, problem: str, fix: str) -> Finding:
    return Finding(where, "error", rule, problem, fix)


def warning(where: Location, rule: str, problem: str, fix: str) -> Finding:
    return Finding(where, "warning", rule, problem, fix)


def notice(where: Location, rule: str, problem: str, fix: str) -> Finding:
    return Finding(where, "notice", rule, problem, fix)


def did_you_mean(word: str, known: Iterable[str], otherwise: str) -> str:
    """A fix that offers the near spelling, where there is one."""
    meant = closest(word, list(known))
    return f"Did you mean `{meant}`?" if meant else otherwise


def fails(findings: Iterable[Finding], *, strict: bool = False) -> bool:
    failing = ("error", "warning") if strict else ("error",)
    return any(finding.level in failing for finding in findings)
