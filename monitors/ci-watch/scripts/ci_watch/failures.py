"""Tells each failure of a commit once, however many jobs and runs repeat it."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Iterator

from ci_watch import messages
from ci_watch.jobs import Job, Jobs
from ci_watch.runs import FAILED, Run

MAX_CAUSES_A_RUN = 4
# The jobs of a matrix mostly fail alike, but shards and systems need not.
MAX_LOGS_A_MATRIX = 4
# A job's log can be a few seconds late.
TRIES_FOR_A_LOG = 3

_ENDED_BADLY = (*FAILED, "cancelled")
# Versions, durations, addresses and the system's slash.
_VARIES_IN_A_MATRIX = re.compile(r"\b\d[\d.]* ?m?s\b|\d+(?:\.\d+)+|0x[\da-fA-F]+|[/\\]")


@dataclass
class _Told:
    read: dict[tuple[str, str], set[str]] = field(default_factory=dict)
    causes: set[str] = field(default_factory=set)
    is_final: bool = False

    def covers(self, job: Job) -> bool:
        names = self.read.get(job.kind, set())
        return job.name in names or len(names) >= MAX_LOGS_A_MATRIX

    def has_room_for(self, job: Job) -> bool:
        return max(len(self.causes), len(self.read.keys() - {job.kind})) < MAX_CAUSES_A_RUN


class Failures:
    def __init__(self, commit: str, jobs: Jobs, project: str) -> None:
        self.awaits_a_log = False
        self._commit = commit
        self._jobs = jobs
        self._project = project
        self._told: dict[Run, _Told] = defaultdict(_Told)
        self._tries: Counter[int] = Counter()

    def news(self, runs: list[Run], *, look_into_running: bool) -> Iterator[str]:
        """Nothing counts as told until its line is made, so an outage on the way loses none."""
        self.awaits_a_log = False
        for run in runs:
            # Also a queued run: it is `queued` again while any later job waits for a runner.
            may_have_failed = (
                look_into_running if run.is_running else run.conclusion in _ENDED_BADLY
            )
            if may_have_failed and not self._told[run].is_final:
                yield from self._of_run(run, runs)

    def _of_run(self, run: Run, runs: list[Run]) -> Iterator[str]:
        told = self._told[run]
        twins = [self._told[other] for other in runs if other == run or other.is_twin_of(run)]
        failed = self._jobs.failed(run)
        late = set()
        for job in failed:
            is_news = job.kind not in late and not any(twin.covers(job) for twin in twins)
            if is_news and told.has_room_for(job):
                alike = [other for other in failed if other.kind == job.kind and other != job]
                yield from self._of_jobs(run, [job, *alike])
                if not told.covers(job):
                    late.add(job.kind)
        if run.is_running or self.awaits_a_log:
            return
        told.is_final = True
        if rest := [job for job in failed if not any(twin.covers(job) for twin in twins)]:
            yield messages.more_failed(self._commit, run, rest)
        elif not failed and run.conclusion in FAILED:
            yield messages.run_failed(self._commit, run)

    def _of_jobs(self, run: Run, alike: list[Job]) -> Iterator[str]:
        job, told = alike[0], self._told[run]
        cause = self._jobs.cause(run, job)
        self._tries[job.id] += 1
        if not cause.lines and not cause.log_command and self._tries[job.id] < TRIES_FOR_A_LOG:
            self.awaits_a_log = True
            return
        told.read.setdefault(job.kind, set()).add(job.name)
        gist = _VARIES_IN_A_MATRIX.sub("", cause.lines[0]) if cause.lines else str(job.kind)
        if gist not in told.causes:
            told.causes.add(gist)
            yield messages.job_failed(self._commit, run, alike, cause, self._project)
