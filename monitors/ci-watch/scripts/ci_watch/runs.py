"""The workflow runs of a commit, and which of them count."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from typing import Any, Iterator
from urllib.parse import quote

from ci_watch.checkout import Target
from ci_watch.github import MAX_PAGES, GitHub, NotFound, Refused, Repository

FAILED = ("failure", "timed_out", "startup_failure")
HARMLESS = ("success", "skipped", "neutral")

_PULL_REQUESTS = ("pull_request", "pull_request_target")
# These run on whichever commit is newest, and say nothing about it.
_UNRELATED_EVENTS = {
    *("branch_protection_rule", "delete", "discussion", "discussion_comment", "fork", "gollum"),
    *("issue_comment", "issues", "label", "milestone", "public", "schedule", "watch"),
    *("pull_request_review", "pull_request_review_comment"),
}
_CHAINED_EVENTS = ("check_run", "check_suite", "repository_dispatch", "status", "workflow_run")
_DEPENDENCY_UPDATES = "dynamic/dependabot/"


@dataclass(frozen=True)
class Run:
    """One attempt. It equals itself at a later stage."""

    repository: Repository
    id: int
    attempt: int
    workflow_id: int = field(compare=False)
    workflow: str = field(compare=False)
    event: str = field(compare=False)
    branch: str = field(compare=False)
    status: str = field(compare=False)
    conclusion: str = field(compare=False)
    started: str = field(compare=False)
    url: str = field(compare=False)

    @classmethod
    def parse(cls, repository: Repository, run: dict[str, Any]) -> Run:
        return cls(
            repository,
            int(run["id"]),
            run.get("run_attempt", 1),
            run["workflow_id"],
            run.get("name") or run.get("path", ""),
            run["event"],
            run.get("head_branch") or "",
            run.get("status") or "",
            run.get("conclusion") or "",
            run.get("run_started_at") or "",
            run["html_url"],
        )

    @property
    def is_running(self) -> bool:
        return self.status != "completed"

    @property
    def is_side_effect(self) -> bool:
        """On the default branch, the work on any other branch can start such a run."""
        return self.event in _CHAINED_EVENTS and self.attempt == 1

    def is_twin_of(self, other: Run) -> bool:
        """A push and its pull request each start a run of the same workflow."""
        is_same = (self.workflow_id, self.attempt) == (other.workflow_id, other.attempt)
        return is_same and {self.event, other.event} == {"push", "pull_request"}


class Runs:
    def __init__(self, github: GitHub) -> None:
        self._github = github
        self._parents: dict[Repository, list[Repository]] = {}

    def parents(self, repository: Repository) -> list[Repository]:
        """A fork's pull requests run their workflows in the repository that it was forked from."""
        if repository not in self._parents:
            try:
                about = self._github.get(repository)
            except NotFound:
                return []  # It may not have been created yet.
            names = {about[key]["full_name"] for key in ("parent", "source") if about.get(key)}
            self._parents[repository] = [Repository(repository.host, n) for n in sorted(names)]
        return self._parents[repository]

    def of(self, target: Target) -> list[Run]:
        listed = self._search(target, f"head_sha={target.commit}", MAX_PAGES)
        return _current([Run.parse(at, run) for at, run in listed if _counts(run, at, target)])

    def are_usual(self, target: Target) -> bool:
        """Whether earlier pushes to the branch started runs."""
        listed = self._search(target, f"branch={quote(os.fsencode(target.branch), safe='')}", 1)
        return any(_came_from_a_push(run, at, target) for at, run in listed)

    def _search(self, target: Target, query: str, pages: int) -> Iterator[tuple[Repository, Any]]:
        parents = self.parents(target.repository)
        for repository in (target.repository, *parents):
            try:
                for run in self._github.get_all(
                    repository, f"/actions/runs?{query}", "workflow_runs", pages
                ):
                    yield repository, run
            except Refused:
                # Actions is off in a new fork, and its parent may be closed to the user.
                if not parents:
                    raise


def _counts(run: dict[str, Any], repository: Repository, target: Target) -> bool:
    if repository != target.repository:
        return run["event"] in _PULL_REQUESTS
    is_update = run.get("path", "").startswith(_DEPENDENCY_UPDATES)
    return run["event"] not in _UNRELATED_EVENTS and not is_update


def _came_from_a_push(run: dict[str, Any], repository: Repository, target: Target) -> bool:
    if run["event"] not in _PULL_REQUESTS:
        return run["event"] == "push" and repository == target.repository
    # Anyone's fork may have a branch of the same name.
    source: str = (run.get("head_repository") or {}).get("full_name", "")
    return source.lower() == target.repository.name.lower()


def _current(runs: list[Run]) -> list[Run]:
    """Without those that another run of the same workflow has replaced."""
    in_order = sorted(runs, key=lambda run: (run.conclusion != "skipped", run.started, run.id))
    latest = {(run.repository, run.workflow_id, run.event, run.branch): run for run in in_order}
    # A concurrency group cancels a push's run in favour of its pull request's, or the reverse.
    alive = {r.workflow_id for r in latest.values() if r.conclusion not in ("cancelled", "skipped")}
    return [r for r in latest.values() if r.conclusion != "cancelled" or r.workflow_id not in alive]
