"""When GitHub cannot be asked: how long to leave it alone, and what is worth saying."""

from __future__ import annotations

import math

from ci_watch import gh, messages
from ci_watch.github import RateLimited, Refused, Repository

KINDS = (gh.NotInstalled, gh.LoggedOut, gh.Unavailable, RateLimited, Refused)
LONG_OUTAGE_SECONDS = 600
FIRST_RETRY_SECONDS = 5
LONGEST_RETRY_SECONDS = 60
# GitHub asks for a minute, and then longer, when a limit names no time.
FIRST_LIMIT_SECONDS = 60
LONGEST_LIMIT_SECONDS = 3600


class Obstacles:
    def __init__(self) -> None:
        self.retry_at = -math.inf
        self.limited_until = -math.inf
        self._since = math.inf
        self._in_a_row = 0
        self._told: set[str] = set()

    def clear(self) -> None:
        self._since, self._in_a_row = math.inf, 0
        self._told.clear()

    def meet(self, error: Exception, now: float) -> None:
        doubled = 2 ** min(self._in_a_row, 10)
        self._since, self._in_a_row = min(self._since, now), self._in_a_row + 1
        self.retry_at = now + min(FIRST_RETRY_SECONDS * doubled, LONGEST_RETRY_SECONDS)
        if isinstance(error, RateLimited):
            wait = error.seconds or FIRST_LIMIT_SECONDS * doubled
            self.limited_until = now + min(wait, LONGEST_LIMIT_SECONDS)

    def news(
        self, error: Exception, repository: Repository, awaited: bool, now: float
    ) -> str | None:
        """Each obstacle is told once. An outage matters only to someone who waits for a result."""
        if isinstance(error, gh.NotInstalled):
            message = messages.NOT_INSTALLED
        elif isinstance(error, gh.LoggedOut):
            message = messages.logged_out(repository.host)
        elif isinstance(error, Refused):
            message = messages.refused(repository, str(error))
        elif awaited and now >= self._since + LONG_OUTAGE_SECONDS:
            message = messages.out_of_reach(repository, LONG_OUTAGE_SECONDS)
        else:
            return None
        is_new = message not in self._told
        self._told.add(message)
        return message if is_new else None
