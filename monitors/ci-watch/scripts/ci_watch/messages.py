"""The lines that Claude gets. Whatever GitHub or a log wrote is quoted."""

from __future__ import annotations

import re
from typing import Callable

from ci_watch.checkout import Target
from ci_watch.github import Repository
from ci_watch.jobs import Cause, Job
from ci_watch.runs import Run
from hookkit.monitor import clean, quote

# More than fit in a line, which is cut after it has been masked.
MAX_LISTED = 20
# What a line holds beside the plugin's name and the notice about quotes.
ROOM = 440
SHORT_NAME = 36
SHORT_TITLE = 70
# A test's name and place, before its message.
_TITLE = re.compile(r"^(?:.*?:\d+\)(?=: )|.*?(?=: )|)")
_UNWATCHED = "so CI results are not reported"

NOT_INSTALLED = (
    f"the GitHub CLI (gh) is not installed, {_UNWATCHED}. "
    "The user can install it (https://cli.github.com) and run `gh auth login`."
)


def job_failed(commit: str, run: Run, alike: list[Job], cause: Cause, project: str) -> str:
    """If room is short, long names give way to the first error's message."""
    errors = [clean(line, project) for line in cause.lines[:MAX_LISTED]]
    where = _failed_job(commit, run, alike, quote)
    more = (
        f"Full log: {cause.log_command}" if cause.log_command else f"No log. See {quote(run.url)}"
    )
    if not errors:
        return f"{where}. {more}"
    if errors[1:]:
        count = f"over {MAX_LISTED}" if cause.lines[MAX_LISTED:] else len(errors)
        more = f"({count} errors) {more}"
    room = ROOM - len(f": «…» {more}")
    if len(where + errors[0]) > room:
        where = _failed_job(
            commit, run, alike, lambda name: quote(_ends(clean(name, project), SHORT_NAME))
        )
        errors[0] = _with_shorter_title(errors[0], room - len(where))
    return f"{where}: {quote(' | '.join(errors))} {more}"


def more_failed(commit: str, run: Run, jobs: list[Job]) -> str:
    names = quote(", ".join(job.name for job in jobs[:MAX_LISTED]))
    return f"{_heading('failed', commit, run)}, {len(jobs)} more of its jobs: {names}. {_view(run)}"


def run_failed(commit: str, run: Run) -> str:
    if run.conclusion == "timed_out":
        return f"{_heading('timed out', commit, run)}. {_view(run)}"
    cause = "GitHub lists no failed job, so the workflow's file may be invalid"
    return f"{_heading('failed', commit, run)}: {cause}. {_view(run)}"


def passed(target: Target, runs: list[Run]) -> str:
    names = sorted({run.workflow for run in runs if run.conclusion == "success"})
    count = f"all {len(names)} workflows, " if names[1:] else "workflow "
    return f"CI passed {_on(target.branch, target.commit)}: {count}{quote(', '.join(names))}."


def needs_approval(target: Target, run: Run) -> str:
    where = _on(target.branch, target.commit)
    return f"CI {where} waits for a maintainer to approve it: {quote(run.url)}"


def not_started(target: Target, seconds: int) -> str:
    return (
        f"no CI run has started {_on(target.branch, target.commit)} within {seconds // 60} minutes "
        "of the push, though earlier pushes started one. A path filter may leave it out, or its "
        "pull request may be closed or have a merge conflict."
    )


def logged_out(host: str) -> str:
    login = f"gh auth login --hostname {host}"
    return f"gh is not logged in to {host}, {_UNWATCHED}. The user can run `{login}`."


def refused(repository: Repository, reason: str) -> str:
    return (
        f"GitHub answers {quote(reason)} for {repository.name}, {_UNWATCHED}. "
        "`gh auth status` shows which account is in use."
    )


def out_of_reach(repository: Repository, seconds: int) -> str:
    return (
        f"{repository.host} has been unreachable or rate-limited for {seconds // 60} minutes. "
        "CI's result will follow when it answers."
    )


def _failed_job(commit: str, run: Run, alike: list[Job], named: Callable[[str], str]) -> str:
    job = alike[0]
    heading = _heading("timed out" if job.timed_out else "failed", commit, run, named)
    others = f" and {len(alike) - 1} more of its matrix" if alike[1:] else ""
    step = f", step {named(job.step)}" if job.step else ""
    return f"{heading}, job {named(job.name)}{others}{step}"


def _with_shorter_title(error: str, room: int) -> str:
    title = _TITLE.findall(error)[0]
    message = error[len(title) :]
    return _ends(title, max(room - len(message), SHORT_TITLE)) + message


def _ends(text: str, length: int) -> str:
    """Names differ at both ends: in the file and the parameters, or in the job and its matrix."""
    half = (length - 1) // 2
    return text if len(text) <= length else f"{text[:half]}…{text[-half:]}"


def _heading(outcome: str, commit: str, run: Run, named: Callable[[str], str] = quote) -> str:
    attempt = f" (attempt {run.attempt})" if run.attempt > 1 else ""
    return f"CI {outcome} {_on(run.branch, commit, named)}: workflow {named(run.workflow)}{attempt}"


def _on(branch: str, commit: str, named: Callable[[str], str] = quote) -> str:
    return f"on {named(branch)} at {commit[:7]}"


def _view(run: Run) -> str:
    return f"Details: gh run view {run.id} --repo {run.repository.host}/{run.repository.name}"
