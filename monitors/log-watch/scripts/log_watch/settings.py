"""Reads the user's settings and the project's."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass

from hookkit.config import Config
from log_watch.patterns import Pattern
from log_watch.sources import Source

MAX_ENTRIES = 100
MAX_PATTERNS = 100


@dataclass(frozen=True)
class Limits:
    poll_seconds: float = 2
    lines_per_minute: int = 5
    line_length: int = 300


@dataclass(frozen=True, eq=False)
class Rule:
    """One entry of `watch`."""

    source: Source
    match: list[Pattern]
    ignore: list[Pattern]
    quiet_seconds: float
    limits: Limits

    def ignores(self, line: str) -> bool:
        return any(pattern.is_in(line) for pattern in self.ignore)


def read_rules(user: Config, shared: Config, project: str) -> list[Rule]:
    """The user's rules come first. A project's limits hold for its own rules only."""
    limits = _limits(user, Limits())
    return [
        *_rules(user, limits, project, confined=False),
        *_rules(shared, _limits(shared, limits), project, confined=True),
    ]


def _limits(config: Config, default: Limits) -> Limits:
    return Limits(
        config.number("pollSeconds", default.poll_seconds, 1, 60),
        int(config.number("maxLinesPerMinute", default.lines_per_minute, 1, 60)),
        int(config.number("maxLineLength", default.line_length, 80, 2000)),
    )


def _rules(config: Config, limits: Limits, project: str, confined: bool) -> list[Rule]:
    entries = config.sections("watch")
    rules = []
    for entry in entries:
        file = os.path.expanduser(entry.string("file").strip())
        rule = Rule(
            Source(file, project, confined),
            _patterns(entry, "match"),
            _patterns(entry, "ignore"),
            entry.number("quietSeconds", 0, 1, 86_400),
            limits,
        )
        if not file or not file.isprintable():
            entry.complain("file", 'an entry is skipped: give it a "file", such as "logs/app.log"')
        elif refusal := rule.source.refusal(rule.source.path):
            entry.complain("file", f'"{file}" is not watched: {refusal}')
        elif not rule.match and not rule.quiet_seconds:
            entry.complain("file", f'"{file}" is not watched: give it a "match", such as ["ERROR"]')
        else:
            rules.append(rule)
    if len(rules) > MAX_ENTRIES:
        config.complain("watch", f"only the first {MAX_ENTRIES} entries count; use globs")
    return rules[:MAX_ENTRIES]


def _patterns(entry: Config, key: str) -> list[Pattern]:
    sources = entry.strings(key)
    if len(sources) > MAX_PATTERNS:
        entry.complain(key, f"only the first {MAX_PATTERNS} patterns count; join some with |")
    patterns = []
    for source in sources[:MAX_PATTERNS]:
        if not source:
            entry.complain(key, "an empty pattern is skipped: it would match every line")
        elif "\b" in source:
            entry.complain(key, r"a pattern is skipped: JSON reads \b as a backspace; write \\b")
        else:
            try:
                patterns.append(Pattern(source))
            except (re.error, OverflowError, RecursionError) as error:
                entry.complain(key, f'"{source}" is skipped: it is no regular expression ({error})')
    return patterns
