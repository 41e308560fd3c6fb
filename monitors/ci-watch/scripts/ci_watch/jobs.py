"""The jobs of a run that failed, and why they did."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from ci_watch import excerpt, gh
from ci_watch.github import GitHub, Refused
from ci_watch.runs import FAILED, Run

# Each costs a request, and a cancelled matrix can have hundreds.
MAX_CANCELLED_ASKED = 10
_OUT_OF_TIME = "exceeded the maximum execution time"


@dataclass(frozen=True)
class Job:
    id: int
    name: str
    step: str
    step_times: tuple[str, str]
    timed_out: bool

    @classmethod
    def parse(cls, job: dict[str, Any]) -> Job:
        steps = job.get("steps") or []
        step: dict[str, Any] = next(
            (s for s in steps if s.get("conclusion") in (*FAILED, "cancelled")), {}
        )
        times = step.get("started_at") or "", step.get("completed_at") or ""
        return cls(
            int(job["id"]), job["name"], step.get("name", ""), times, job["conclusion"] != "failure"
        )

    @property
    def kind(self) -> tuple[str, str]:
        """The same for the jobs of a matrix, such as `test (3.12)`, that fail in the same step."""
        return re.sub(r" \(.*\)", "", self.name), self.step


@dataclass(frozen=True)
class Cause:
    lines: list[str]
    log_command: str = ""


class Jobs:
    def __init__(self, github: GitHub) -> None:
        self._github = github

    def failed(self, run: Run) -> list[Job]:
        try:
            jobs = self._github.get_all(
                run.repository, f"/actions/runs/{run.id}/jobs?filter=latest", "jobs"
            )
        except Refused:
            return []
        if run.is_running:
            # A re-run lists the jobs that it does not repeat, with their earlier results.
            jobs = [job for job in jobs if _ended_during(job, run)]
        failed = [job for job in jobs if job.get("conclusion") in FAILED]
        if not failed and not run.is_running:
            failed = self._out_of_time(run, jobs)
        return [Job.parse(job) for job in sorted(failed, key=lambda j: j.get("completed_at") or "")]

    def cause(self, run: Run, job: Job) -> Cause:
        """From the log. A job that never started, or whose runner was lost, has only notes."""
        path = f"/actions/jobs/{job.id}/logs"
        arguments = gh.colour_arguments()
        try:
            log = self._github.download(run.repository, path, arguments)
        except (Refused, gh.Unavailable):
            return Cause(self._notes(run, job.id))
        call = gh.api_arguments(run.repository.host, f"repos/{run.repository.name}{path}")
        lines = excerpt.causes(log, *job.step_times) or self._notes(run, job.id)
        return Cause(lines, " ".join(["gh", *call, *arguments]))

    def _out_of_time(self, run: Run, jobs: list[Any]) -> list[Any]:
        """GitHub calls a job that passes its `timeout-minutes` cancelled."""
        cancelled = [job for job in jobs if job.get("conclusion") == "cancelled"]
        return [
            job
            for job in cancelled[:MAX_CANCELLED_ASKED]
            if any(_OUT_OF_TIME in note for note in self._notes(run, job["id"]))
        ]

    def _notes(self, run: Run, job_id: int) -> list[str]:
        try:
            notes = self._github.get(run.repository, f"/check-runs/{job_id}/annotations")
        except Refused:
            return []
        messages = [note["message"] for note in notes if note["annotation_level"] == "failure"]
        return [text for text in messages if text and not text.startswith("Process completed")]


def _ended_during(job: dict[str, Any], run: Run) -> bool:
    ended = job.get("completed_at") or run.started
    return bool(job.get("run_attempt", run.attempt) == run.attempt and ended >= run.started)
