"""Turns a pull request's flags into one notice for each file and reason."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from hookkit.text import listing, one_line
from hookshelf.findings import Finding, Location, notice
from hookshelf.flags.files import MAX_BYTES, flag_file
from hookshelf.flags.reasons import Flag, Reason
from hookshelf.pull_request.changes import PullRequest


def review_flags(request: PullRequest) -> Iterator[Finding]:
    sides = (request.before.files, request.after.files)
    entries = (files[path] for files in sides for path in request.changed if path in files)
    request.git.load(entry for entry in entries if entry.size <= MAX_BYTES)
    for path in request.changed:
        by_reason: dict[Reason, list[Flag]] = defaultdict(list)
        for flag in sorted(flag_file(path, request), key=lambda flag: flag.line):
            by_reason[flag.reason].append(flag)
        yield from (_notice(path, reason, flags) for reason, flags in by_reason.items())


def _notice(path: str, reason: Reason, flags: list[Flag]) -> Finding:
    evidence = listing(list(dict.fromkeys(one_line(flag.evidence, 80) for flag in flags)), 4)
    lines = list(dict.fromkeys(str(flag.line) for flag in flags if flag.line))
    places = f" (lines {listing(lines, 12)})" if len(lines) > 1 else ""
    problem = f"{reason.problem}{places}: {evidence}."
    return notice(Location(Path(path), flags[0].line), reason.rule, problem, reason.advice)
