"""Failed tests, as each test runner prints them: the name, the place and the message."""

from __future__ import annotations

import re
from typing import Iterator

from ci_watch.excerpt.crashes import rust_message
from ci_watch.excerpt.general import likely_cause
from ci_watch.excerpt.reading import (
    MAX_FAULTS,
    described,
    first_matches,
    lines_after,
    own_place,
    until,
)

_PYTEST_REPORT = re.compile(r"\n=+ (?:FAILURES|ERRORS) =+\n")
_PYTEST_TITLE = re.compile(
    r"\n_+ (?!_ )(?:ERROR (?:collecting|at \w+ of) |\[doctest\] )?(.+?) _+(?=\n)"
)
_PYTEST_SUMMARY = re.compile(
    r"\n(?:FAILED|ERROR) (\S+\.\w+(?:::[^[\n]+?(?:\[.*?\])?)?)(?: - (.*))?(?=\n)"
)
_PYTEST_MESSAGE = re.compile(r"(?:\nE(?: .*)?(?=\n))+")
_PYTEST_PLACE = re.compile(r"\n([^\s:]+\.\w+:\d+): ")
_DOCTEST = re.compile(r"\n(?:Expected|UNEXPECTED EXCEPTION|Differences)")
_UNITTEST = re.compile(r"\n={70}\n(?:FAIL|ERROR): (.+)")
_JEST = re.compile(r"\n *● (?!Console\n|.*Warning:?\n)(.+)\n")
_JEST_SUITE = "Test suite failed to run"
_VITEST = re.compile(r"\n *FAIL +(\S.* (?:>|\[) .+)")
_MOCHA_REPORT = re.compile(r"\n +\d+ failing\n")
_MOCHA = re.compile(r"\n +\d+\) ((?:.*\n){0,8}?.+):(?=\n)")
_GO = re.compile(r"\n *(?:--- FAIL:|=== FAIL: \S+) (\S+) \(")
_GO_BOUNDARY = re.compile(r"\n(?= *(?:--- [A-Z]+:|=== [A-Z])|FAIL\b|ok\s|PASS\n|DONE )")
_GO_LOG_ENTRY = re.compile(r"\n(?= +\S+\.go:\d+:)")
_GO_ENTRIES_QUOTED = 3
_GO_CRASH = re.compile(r"\n(?:panic: |fatal error: |WARNING: DATA RACE).*")
_CARGO = re.compile(r"\n(?:test (.+) \.\.\. FAILED| +FAIL \[.*?\] (?:\(.*?\) )?\S+ (\S+))")
_CARGO_NAMES = re.compile(r"\nfailures:((?:\n    \S.*)+)")
_SUREFIRE = re.compile(r"\n(?:\[ERROR\] )?(?:Failures|Errors): *((?:\n(?:\[ERROR\])?  +\S.*)+)")
_GRADLE = re.compile(r"\n(\w.* > .+) FAILED(?=\n)")
_STACK_FRAME = "at |\u276f "
_CODE_FRAME = rf"(?:> *)?\d+ ?\||{_STACK_FRAME}|FAIL "


def pytest(output: str) -> Iterator[str]:
    reports = _pytest_reports(output)
    summary = output.rfind(" short test summary info ")
    listed = first_matches(_PYTEST_SUMMARY, output[summary:]) if summary >= 0 else []
    # The summary has a test's full name, but cuts its message to the width of a terminal.
    tests = [(entry[1], entry[2] or "") for entry in listed] or [(title, "") for title in reports]
    for name, short in tests[:MAX_FAULTS]:
        report = reports.get(name.split("::", 1)[-1].replace("::", ".") if listed else name, "")
        place = own_place(_PYTEST_PLACE.findall(report)[::-1])
        if name.startswith(place.partition(":")[0]):
            place = place.rpartition("/")[2]
        yield described(name, place, _pytest_message(report) or [short])


def _pytest_reports(output: str) -> dict[str, str]:
    """Each test's traceback by its title, without what the test printed."""
    start = _PYTEST_REPORT.search(output)
    _, *parts = _PYTEST_TITLE.split(output[start.start() :] if start else "")
    return {title: text.partition("- Captured ")[0] for title, text in zip(parts[::2], parts[1::2])}


def _pytest_message(report: str) -> list[str]:
    """The last exception of a chain, or a doctest's comparison."""
    if blocks := _PYTEST_MESSAGE.findall(report):
        lines = [line.strip() for line in blocks[-1].split("\nE") if line.strip()]
        return until(r"\+ +(?:where|and) |Use -v|Full diff", lines)[:6]
    doctest = _DOCTEST.search(report)
    return until(r"\S+:\d+: ", lines_after(report, doctest.start(), 6)) if doctest else []


def unittest(output: str) -> Iterator[str]:
    for found in first_matches(_UNITTEST, output):
        lines = until(r"={70}|Ran \d+ test", lines_after(output, found.end(), 200))
        raised = [line for line in lines if re.match(r"[\w.]+(?:Error|Exception)\b", line)]
        yield described(found[1], "", raised[-1:])


def javascript(output: str) -> Iterator[str]:
    """Jest, Vitest and Mocha."""
    report = _MOCHA_REPORT.search(output)
    mocha = list(_MOCHA.finditer(output, report.start())) if report else []
    # Other programs print bullets too.
    jest = first_matches(_JEST, output) if "FAIL " in output or "\nTests: " in output else []
    for found in jest + first_matches(_VITEST, output) + mocha:
        lines = until(r"● |⎯|\d+\) |Test Suites: ", lines_after(output, found.end(1), 200))
        # Jest puts a page of advice before a syntax error.
        lines = lines[lines.index("Details:") + 1 :] if "Details:" in lines else lines
        frames = [line for line in lines if re.match(_STACK_FRAME, line)]
        message = _without_diff_context(until(_CODE_FRAME, lines))
        name = " ".join(found[1].split())
        place = _jest_file(output, found.start()) if name == _JEST_SUITE else own_place(frames)
        yield described(name, place, message[:6])


def _jest_file(output: str, position: int) -> str:
    start = output.rfind("FAIL ", 0, position)
    return output[start + len("FAIL ") : output.find("\n", start)].strip() if start >= 0 else ""


def _without_diff_context(message: list[str]) -> list[str]:
    legend = r"[-+] (?:Expected|Received|Snapshot|expected)\b"
    head = until(legend, message)
    changed = [line for line in message[len(head) :] if line[0] in "-+"]
    lines = head + [line for line in changed if not re.match(legend, line)]
    return [line.partition(" // ")[0] for line in lines]


def go(output: str) -> Iterator[str]:
    failed = first_matches(_GO, output)
    parents = {found[1].rpartition("/")[0] for found in failed}
    for found in failed:
        if found[1] not in parents:
            yield described(found[1], "", _go_message(output, found))
    crash = _GO_CRASH.search(output)
    if crash and not failed and "\nFAIL\t" in output:
        yield " ".join(_go_crash(output[crash.start() :]))


def _go_message(output: str, found: re.Match[str]) -> list[str]:
    printed = _go_printed(output, found)
    if printed.startswith("\npanic: "):
        return _go_crash(printed)
    entries = _GO_LOG_ENTRY.split(printed)[1:]
    if not entries:
        return [likely_cause(printed)]
    # t.Log and t.Error look alike. The last is the likeliest to be the complaint.
    message = []
    for entry in entries[::-1][:_GO_ENTRIES_QUOTED]:
        lines = until("Test: ", [line.strip() for line in entry.split("\n") if line.strip()])
        message += [line for line in lines if not re.match(r"Error Trace:|\S+\.go:\d+$", line)][:6]
    return message


def _go_printed(output: str, verdict: re.Match[str]) -> str:
    """What a test printed is below its verdict or, with -v, below a line that names it."""
    position = verdict.end()
    while position >= 0:
        start = output.find("\n", position)
        end = _GO_BOUNDARY.search(output, start)
        if (printed := output[start : end.end() if end else None]).strip():
            return printed
        position = output.rfind(f" {verdict[1]}\n", 0, position)
    return ""


def _go_crash(printed: str) -> list[str]:
    message, *rest = lines_after(printed, 0)
    frames = [line for line in rest if not re.search(r"/src/(?:testing|runtime|time)/|/mod/", line)]
    running = rest[1:2] if rest[:1] == ["running tests:"] else []
    return [message.partition(" [recovered")[0], *running, own_place(frames)]


def cargo(output: str) -> Iterator[str]:
    """Rust's test harness, also under nextest."""
    names = [found[1] or found[2] for found in first_matches(_CARGO, output)]
    for found in first_matches(_CARGO_NAMES, output):
        names += found[1].split("\n    ")[1:]
    names = [re.sub(" - (?:should panic|compile(?: fail)?)$", "", name) for name in names]
    for name in list(dict.fromkeys(names))[:MAX_FAULTS]:
        start = _cargo_heading(output, name)
        heading = output[start : output.find("\n", start)]
        message = rust_message(output, start) if start >= 0 else []
        yield described(name, own_place([heading]), message)


def _cargo_heading(output: str, name: str) -> int:
    """Where the test's panic starts, or else what it printed. A doctest's thread is `main`."""
    section = output.find(f"---- {name} stdout ----")
    if section < 0:
        return output.find(f"thread '{name}' ")
    printed = output[section : output.find("\nfailures:", section)].partition("\n---- ")[0]
    return section + max(printed.find("\nthread '") + 1, 0)


def java(output: str) -> Iterator[str]:
    """Maven's Surefire, and Gradle."""
    for found in first_matches(_SUREFIRE, output):
        yield from found[1].replace("[ERROR]", "").split("\n")[1:]
    for found in first_matches(_GRADLE, output):
        yield described(found[1], "", lines_after(output, found.end(), 1))


READERS = (pytest, unittest, javascript, go, cargo, java)
