"""What has been seen of one pushed commit, and what of that is news."""

from __future__ import annotations

import math
import time

from ci_watch import messages
from ci_watch.checkout import Target
from ci_watch.failures import Failures
from ci_watch.runs import HARMLESS, Run

START_SECONDS = 180
# For so long after a push, look often, so that even a short run is seen running.
EAGER_SECONDS = 30
# A workflow that another one starts appears only after that one has finished.
SETTLE_SECONDS = 4


class Progress:
    def __init__(self, failures: Failures) -> None:
        self.failures = failures
        self._target: Target | None = None
        self._runs: list[Run] = []
        self._pushed_at = -math.inf
        self._green_since = math.inf
        self._saw_running = False
        self._awaits_start = False
        self._told_of_approval = False

    def follow(self, target: Target, now: float) -> None:
        """The same commit can be pushed to a second branch."""
        age = max(time.time() - target.pushed_at, 0)
        if target != self._target and age < START_SECONDS:
            self._pushed_at, self._awaits_start = now - age, True
        self._target = target

    @property
    def is_awaited(self) -> bool:
        """A run that is `waiting` needs a person's approval, which can take days."""
        running = any(run.is_running and run.status != "waiting" for run in self._runs)
        return running or self._awaits_start

    def is_about_to_change(self, now: float) -> bool:
        just_pushed = now < self._pushed_at + EAGER_SECONDS and not self._saw_running
        return just_pushed or self._green_since < math.inf or self.failures.awaits_a_log

    def see(self, runs: list[Run], now: float) -> None:
        is_green = all(run.conclusion in HARMLESS for run in runs)
        any_passed = any(run.conclusion == "success" for run in runs)
        self._saw_running |= any(run.is_running and not run.is_side_effect for run in runs)
        self._awaits_start &= not runs
        if self._saw_running and is_green and any_passed:
            self._green_since = min(self._green_since, now)
        else:
            self._green_since = math.inf
        self._runs = runs

    def passed(self, target: Target, now: float) -> str | None:
        if now < self._green_since + SETTLE_SECONDS:
            return None
        self._green_since, self._saw_running, self._pushed_at = math.inf, False, -math.inf
        return messages.passed(target, self._runs)

    def held(self, target: Target) -> str | None:
        runs = [run for run in self._runs if run.conclusion == "action_required"]
        if not runs or self._told_of_approval or self._pushed_at == -math.inf:
            return None
        self._told_of_approval = True
        return messages.needs_approval(target, runs[0])

    def is_overdue(self, now: float) -> bool:
        return self._awaits_start and now >= self._pushed_at + START_SECONDS

    def stop_waiting(self) -> None:
        self._awaits_start = False
