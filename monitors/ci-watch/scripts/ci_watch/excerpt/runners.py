"""Failed tests, as each test runner prints them: the name, the place and the message."""

from __future__ import annotations

import re
from typing import Iterator

from ci_watch.excerpt.reading import (
    Fault,
    described,
    first_matches,
    lines_after,
    lines_before,
    own_place,
    until,
)

_PYTEST_REPORT = re.compile(r"\n=+ (?:FAILURES|ERRORS) =+\n")
_PYTEST_TITLE = re.compile(r"\n_+ (?!_ )(?:ERROR (?:collecting|at \w+ of) )?(.+?) _+(?=\n)")
_PYTEST_SUMMARY = re.compile(r"\n(?:FAILED|ERROR) (\S+\.\w+(?:::.+?)?)(?: - (.*))?(?=\n)")
_PYTEST_MESSAGE = re.compile(r"(?:\nE(?: .*)?(?=\n))+")
_PYTEST_PLACE = re.compile(r"\n([^\s:]+\.py:\d+): ")
_UNITTEST = re.compile(r"\n={70}\n(?:FAIL|ERROR): (.+)")
_JEST = re.compile(r"\n *● (?!Console\n|.*Warning:?\n)(.+)\n")
_VITEST = re.compile(r"\n *FAIL +(\S.* (?:>|\[) .+)")
_MOCHA_REPORT = re.compile(r"\n +\d+ failing\n")
_MOCHA = re.compile(r"\n +\d+\) ((?:.+\n){0,8}?.+):(?=\n)")
_GO = re.compile(r"\n *(?:--- FAIL:|=== FAIL: \S+) (\S+) \(")
_GO_CRASH = re.compile(r"\n(?:panic: |fatal error: |WARNING: DATA RACE).*")
_CARGO = re.compile(r"\n(?:test (.+) \.\.\. FAILED| +FAIL \[.*?\] (?:\(.*?\) )?\S+ (\S+))")
_CARGO_NAMES = re.compile(r"\nfailures:((?:\n    \S.*)+)")
_SUREFIRE = re.compile(r"\n(?:\[ERROR\] )?(?:Failures|Errors): *((?:\n(?:\[ERROR\])?  +\S.*)+)")
_GRADLE = re.compile(r"\n(\w.* > .+) FAILED(?=\n)")
_STACK_FRAME = "at |\u276f "
_CODE_FRAME = rf"(?:> *)?\d+ ?\||{_STACK_FRAME}|FAIL "


def pytest(output: str) -> Iterator[Fault]:
    report = _PYTEST_REPORT.search(output)
    titles = first_matches(_PYTEST_TITLE, output[report.start() :]) if report else []
    summary = output.rfind(" short test summary info ")
    listed = first_matches(_PYTEST_SUMMARY, output[summary:]) if summary >= 0 else []
    ends = [title.start() for title in titles[1:]] + [len(output)]
    reports = {title[1]: title.string[title.end() : end] for title, end in zip(titles, ends)}
    for entry in listed:
        title = entry[1].split("::", 1)[-1].replace("::", ".")
        # The summary cuts its messages to the width of a terminal.
        message = _pytest_message(reports.get(title, "")) or [entry[2] or ""]
        yield Fault(summary + entry.start(), described(entry[1], "", message))
    if report and not listed:
        for title, text in reports.items():
            place = own_place(_PYTEST_PLACE.findall(text)[::-1])
            yield Fault(len(output), described(title, place, _pytest_message(text)))


def _pytest_message(report: str) -> list[str]:
    """The last exception of a chain, without the frame that precedes a syntax error."""
    blocks = _PYTEST_MESSAGE.findall(report.partition("- Captured ")[0])
    lines = [line.strip() for line in blocks[-1].split("\nE") if line.strip()] if blocks else []
    return until(r"\+ +(?:where|and) |Use -v|Full diff", lines)[:6]


def unittest(output: str) -> Iterator[Fault]:
    for found in first_matches(_UNITTEST, output):
        lines = until(r"={70}|Ran \d+ test", lines_after(output, found.end(), 200))
        raised = [line for line in lines if re.match(r"[\w.]+(?:Error|Exception)\b", line)]
        yield Fault(found.start(), described(found[1], "", raised[-1:]))


def javascript(output: str) -> Iterator[Fault]:
    """Jest, Vitest and Mocha."""
    report = _MOCHA_REPORT.search(output)
    mocha = list(_MOCHA.finditer(output, report.start())) if report else []
    for found in first_matches(_JEST, output) + first_matches(_VITEST, output) + mocha:
        lines = until(r"● |⎯|\d+\) ", lines_after(output, found.end(1), 200))
        frames = [line for line in lines if re.match(_STACK_FRAME, line)]
        message = _without_diff_context(until(_CODE_FRAME, lines))
        name = " ".join(found[1].split())
        yield Fault(found.start(), described(name, own_place(frames), message[:6]))


def _without_diff_context(message: list[str]) -> list[str]:
    legend = r"[-+] (?:Expected|Received|Snapshot|expected)\b"
    head = until(legend, message)
    changed = [line for line in message[len(head) :] if line[0] in "-+"]
    lines = head + [line for line in changed if not re.match(legend, line)]
    return [line.partition(" // ")[0] for line in lines]


def go(output: str) -> Iterator[Fault]:
    failed = first_matches(_GO, output)
    parents = {found[1].rpartition("/")[0] for found in failed}
    for found in failed:
        if found[1] not in parents:
            yield Fault(found.start(), described(found[1], "", _go_message(output, found)))
    crash = _GO_CRASH.search(output)
    if crash and not failed and "\nFAIL\t" in output:
        yield Fault(crash.start(), " ".join(_go_crash(output, crash.start())))


def _go_message(output: str, found: re.Match[str]) -> list[str]:
    """What a test logged is below its verdict or, with -v, below the line that names it."""
    boundary = r"--- |=== |FAIL\b|ok\s|PASS\b|DONE "
    lines = until(boundary, lines_after(output, found.end()))
    if lines and lines[0].startswith("panic: "):
        return _go_crash(output, output.find("\n", found.end()))
    named = found.start()
    while not lines and (named := output.rfind(f" {found[1]}\n", 0, named)) >= 0:
        lines = until(boundary, lines_after(output, named, 200))
    entries = [n for n, line in enumerate(lines) if re.match(r"\S+\.go:\d+:", line)]
    # t.Log and t.Error look alike. The last is the likeliest to be the complaint.
    last = until("Test: ", lines[entries[-1] if entries else 0 :])
    return [line for line in last if not re.match(r"Error Trace:|\S+\.go:\d+$", line)][:6]


def _go_crash(output: str, position: int) -> list[str]:
    message, *rest = lines_after(output, position)
    frames = [line for line in rest if not re.search(r"/src/(?:testing|runtime|time)/|/mod/", line)]
    running = rest[1:2] if rest[:1] == ["running tests:"] else []
    return [message.partition(" [recovered")[0], *running, own_place(frames)]


def cargo(output: str) -> Iterator[Fault]:
    """Rust's test harness, also under nextest."""
    named = [(found.start(), found[1] or found[2]) for found in first_matches(_CARGO, output)]
    for found in first_matches(_CARGO_NAMES, output):
        named += [(found.start(), name) for name in found[1].split("\n    ")[1:]]
    for name, position in {name: position for position, name in named}.items():
        panic = output.find(f"thread '{name}' ")
        start = panic if panic >= 0 else output.find(f"---- {name} stdout ----")
        lines = lines_after(output, start, 5) if start >= 0 else []
        heading = lines_before(output, output.find("\n", panic), 1) if panic >= 0 else []
        message = until(r"note: run|stack backtrace|---- |failures:|test |thread '", lines)
        yield Fault(position, described(name, own_place(heading), message))


def java(output: str) -> Iterator[Fault]:
    """Maven's Surefire, and Gradle."""
    for found in first_matches(_SUREFIRE, output):
        for line in found[1].replace("[ERROR]", "").split("\n")[1:]:
            yield Fault(found.start(), line)
    for found in first_matches(_GRADLE, output):
        yield Fault(found.start(), described(found[1], "", lines_after(output, found.end(), 1)))


READERS = (pytest, unittest, javascript, go, cargo, java)
