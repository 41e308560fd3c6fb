"""Searches for the files that the rules name."""

from __future__ import annotations

import os
import time
from dataclasses import dataclass, field
from typing import Callable, Tuple

from hookkit.deadline import Deadline, OutOfTime
from log_watch.settings import Rule
from log_watch.sources import Source

SEARCH_SECONDS = 10
# Searches are spaced so that they take this share of the CPU, but are at most a minute apart.
CPU_SHARE = 0.005
LONGEST_PAUSE = 60

FileId = Tuple[int, int]


def file_id(status: os.stat_result) -> FileId:
    return status.st_dev, status.st_ino


@dataclass
class Listed:
    """`start` is where the part of the file begins that is news."""

    path: str
    status: os.stat_result
    start: int
    rules: list[Rule] = field(default_factory=list)


class Listing:
    def __init__(self, complain: Callable[[str, str], None]) -> None:
        self.files: dict[FileId, Listed] = {}
        self.due = float("-inf")
        self._complain = complain
        self._searched: set[Source] = set()
        self._too_wide: set[Source] = set()
        self._refusals: dict[tuple[Source, str, FileId], str] = {}

    def search(self, rules: list[Rule], now: float) -> None:
        began = time.process_time()
        found = [(rule, self._files_of(rule.source)) for rule in rules]
        self.due = now + min((time.process_time() - began) / CPU_SHARE, LONGEST_PAUSE)
        before, self.files = self.files, {}
        judged, self._refusals = self._refusals, {}
        for rule, files in found:
            for path, status in files.items():
                key = rule.source, path, file_id(status)
                self._refusals[key] = judged[key] if key in judged else rule.source.refusal(path)
                if self._refusals[key]:
                    self._complain(path, self._refusals[key])
                else:
                    self._add(rule, path, status, before.get(file_id(status)))
        self._searched = {rule.source for rule in rules}

    def _add(self, rule: Rule, path: str, status: os.stat_result, known: Listed | None) -> None:
        if known:
            start = known.start if known.start <= status.st_size else 0
        else:
            start = 0 if rule.source in self._searched else status.st_size
        self.files.setdefault(file_id(status), Listed(path, status, start)).rules.append(rule)

    def _files_of(self, source: Source) -> dict[str, os.stat_result]:
        if source not in self._too_wide:
            try:
                with Deadline(SEARCH_SECONDS):
                    return source.files()
            except OutOfTime:
                self._too_wide.add(source)
                self._complain(source.path, f"searching takes over {SEARCH_SECONDS} s; narrow it")
        return {}
