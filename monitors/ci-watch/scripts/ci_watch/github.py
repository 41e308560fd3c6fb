"""GitHub's REST API: conditional requests, pages and rate limits."""

from __future__ import annotations

import json
import time
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple

from ci_watch import gh

PAGE_SIZE = 100
# GitHub returns no more than 1,000 results for a search.
MAX_PAGES = 10
MAX_CACHED = 200
# The hourly quota is shared with the user's other tools.
SHARE_LEFT_ALONE = 0.1


class Refused(Exception):
    """GitHub understood, and said no. Its argument is GitHub's reason."""


class NotFound(Refused):
    pass


class RateLimited(Exception):
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


@dataclass(frozen=True)
class Repository:
    host: str
    name: str


class _Page(NamedTuple):
    etag: str
    content: Any
    has_next: bool


class GitHub:
    def __init__(self) -> None:
        self.quota_is_low = False
        self._pages: dict[tuple[Repository, str], _Page] = {}
        self._hosts: set[str] = set()
        self._spent_for = 0.0

    def get(self, repository: Repository, path: str = "") -> Any:
        return self._page(repository, path).content

    def get_all(
        self, repository: Repository, path: str, key: str, pages: int = MAX_PAGES
    ) -> list[Any]:
        """The list under `key` on each page. The path ends in a query."""
        items: list[Any] = []
        for number in range(1, pages + 1):
            page = self._page(repository, f"{path}&per_page={PAGE_SIZE}&page={number}")
            items += page.content[key]
            if not page.has_next:
                break
        return items

    def download(self, repository: Repository, path: str, arguments: list[str]) -> bytes:
        return self._request(repository, path, *arguments).body

    def _page(self, repository: Repository, path: str) -> _Page:
        page = self._pages.get((repository, path))
        condition = ["--header", f"If-None-Match: {page.etag}"] if page and page.etag else []
        response = self._request(repository, path, *condition)
        if page is None or response.status != 304:
            page = _parse(response)
        self._pages.pop((repository, path), None)
        self._pages[repository, path] = page
        if len(self._pages) > MAX_CACHED:
            del self._pages[next(iter(self._pages))]
        return page

    def _request(self, repository: Repository, path: str, *arguments: str) -> gh.Response:
        # gh would send a token from its variables to any host that it is pointed at.
        if repository.host not in self._hosts and not gh.serves(repository.host):
            raise gh.LoggedOut
        self._hosts.add(repository.host)
        if self._spent_for:
            seconds, self._spent_for = self._spent_for, 0
            raise RateLimited(seconds)
        response = gh.request(repository.host, f"repos/{repository.name}{path}", *arguments)
        headers = response.headers
        left, limit = (headers.get(f"x-ratelimit-{name}", "") for name in ("remaining", "limit"))
        if left.isdigit() and limit.isdigit():
            self.quota_is_low = int(left) < int(limit) * SHARE_LEFT_ALONE
        if response.status >= 400:
            raise _error(response)
        if left == "0":
            self._spent_for = _seconds_to_wait(headers)
        return response


def _parse(response: gh.Response) -> _Page:
    try:
        content = json.loads(response.body)
    except ValueError:
        raise gh.Unavailable from None  # Such as a proxy's own page.
    headers = response.headers
    return _Page(headers.get("etag", ""), content, 'rel="next"' in headers.get("link", ""))


def _error(response: gh.Response) -> Exception:
    try:
        reason = str(json.loads(response.body)["message"])
    except (ValueError, LookupError, TypeError):
        reason = f"HTTP {response.status}"
    wait = _seconds_to_wait(response.headers)
    if response.status == 429 or (response.status == 403 and (wait or "rate limit" in reason)):
        return RateLimited(wait)
    if response.status >= 500:
        return gh.Unavailable()
    return NotFound(reason) if response.status in (404, 410) else Refused(reason)


def _seconds_to_wait(headers: dict[str, str]) -> float:
    """0 if GitHub does not say. The reset is a time on GitHub's clock, and ours may be wrong."""
    if headers.get("retry-after", "").isdigit():
        return float(headers["retry-after"])
    reset = headers.get("x-ratelimit-reset", "")
    if headers.get("x-ratelimit-remaining") != "0" or not reset.isdigit():
        return 0
    now = parsedate_to_datetime(headers["date"]).timestamp() if "date" in headers else time.time()
    return max(int(reset) - now, 0) + 1
