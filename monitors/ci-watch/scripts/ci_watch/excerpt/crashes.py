"""Crashes that no test runner reports, as they end it or happen outside it."""

from __future__ import annotations

import re
from typing import Iterator

from ci_watch.excerpt.reading import described, first_matches, lines_after, own_place, until

_RUST = re.compile(r"thread '.*' .*(?:panicked at|has overflowed its stack).*")
_AFTER_RUST = r"note: run|stack backtrace|---- |failures:|test |thread '|error: test failed"
_PYTHON = re.compile(r"Fatal Python error: .*")


def rust(output: str) -> Iterator[str]:
    for found in first_matches(_RUST, output):
        yield " ".join([found[0], *rust_message(output, found.start())])


def rust_message(output: str, heading: int) -> list[str]:
    return until(_AFTER_RUST, lines_after(output, heading, 5))


def python(output: str) -> Iterator[str]:
    for found in first_matches(_PYTHON, output):
        frames = [line.replace('", line ', ":") for line in lines_after(output, found.end())]
        yield described("", own_place([line.partition('"')[2] for line in frames]), [found[0]])


READERS = (rust, python)
