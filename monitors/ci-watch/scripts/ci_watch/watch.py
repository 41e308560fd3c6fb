"""The monitor: looks at the local refs every second, and at GitHub when that is due."""

from __future__ import annotations

import math
from typing import Iterator

from ci_watch import messages, obstacles
from ci_watch.checkout import Checkout, Target
from ci_watch.failures import Failures
from ci_watch.github import GitHub, Repository
from ci_watch.jobs import Jobs
from ci_watch.progress import START_SECONDS, Progress
from ci_watch.runs import Runs
from hookkit.config import Config
from hookkit.monitor import Monitor

SHORTEST_SECONDS = 5
LONGEST_SECONDS = 3600
# For what changes no ref, such as a login to an Enterprise host.
REFRESH_SECONDS = 300
COMMITS_REMEMBERED = 200


class CiWatch(Monitor):
    name = "ci-watch"
    seconds = 1

    def __init__(self, data: str, project: str) -> None:
        super().__init__(data, project)
        self._checkout = Checkout(project)
        self._github = GitHub()
        self._runs = Runs(self._github)
        self._obstacles = obstacles.Obstacles()
        self._commits: dict[tuple[Repository, str], Progress] = {}
        self._refreshed_at = -math.inf
        self._asked_at = -math.inf

    def configure(self, *configs: Config) -> None:
        [config] = configs
        self._idle_seconds = config.number("idleSeconds", 60, SHORTEST_SECONDS, LONGEST_SECONDS)
        self._active_seconds = config.number("activeSeconds", 20, SHORTEST_SECONDS, LONGEST_SECONDS)
        self._reports_success = config.boolean("reportSuccess", True)

    def poll(self, now: float) -> Iterator[str]:
        self._notice_local_changes(now)
        repository = self._checkout.repository
        if repository is None or now < self._due(now):
            return
        self._asked_at = now
        try:
            yield from self._ask(repository, now)
            self._obstacles.clear()
        except obstacles.KINDS as error:
            self._obstacles.meet(error, now)
            awaited = bool(self._progress and self._progress.is_awaited)
            if self._checkout.has_workflows():
                yield from filter(None, [self._obstacles.news(error, repository, awaited, now)])

    def _notice_local_changes(self, now: float) -> None:
        if now < self._refreshed_at + REFRESH_SECONDS and not self._checkout.has_changed():
            return
        before = self._checkout.target
        self._checkout.refresh()
        self._refreshed_at = now
        target = self._checkout.target
        if target and target != before:
            key = target.repository, target.commit
            progress = self._commits.pop(key, None) or Progress(
                Failures(target.commit, Jobs(self._github), self.project)
            )
            progress.follow(target, now)
            self._commits[key] = progress
            if len(self._commits) > COMMITS_REMEMBERED:
                del self._commits[next(iter(self._commits))]
            self._asked_at = self._obstacles.retry_at = -math.inf

    @property
    def _progress(self) -> Progress | None:
        target = self._checkout.target
        return self._commits[target.repository, target.commit] if target else None

    def _due(self, now: float) -> float:
        progress = self._progress
        if progress and progress.is_about_to_change(now):
            interval: float = SHORTEST_SECONDS
        elif progress and progress.is_awaited:
            interval = self._active_seconds
        else:
            interval = self._idle_seconds
        return max(
            self._asked_at + interval, self._obstacles.retry_at, self._obstacles.limited_until
        )

    def _ask(self, repository: Repository, now: float) -> Iterator[str]:
        # Also without a pushed commit, so that a missing login is known before the first push.
        self._runs.parents(repository)
        if self._checkout.target and self._progress:
            yield from self._news(self._checkout.target, self._progress, now)

    def _news(self, target: Target, progress: Progress, now: float) -> Iterator[str]:
        runs = self._runs.of(target)
        progress.see(runs, now)
        yield from progress.failures.news(runs, look_into_running=not self._github.quota_is_low)
        if (passed := progress.passed(target, now)) and self._reports_success:
            yield passed
        if held := progress.held(target):
            yield held
        if progress.is_overdue(now):
            if not self._checkout.skips_ci(target.commit) and self._runs.are_usual(target):
                yield messages.not_started(target, START_SECONDS)
            progress.stop_waiting()
