"""Notices when a log that was active has gone quiet."""

from __future__ import annotations

import re
from typing import Iterable, Iterator

from log_watch.stream import Stream

# Today's file carries on yesterday's.
_DATE = re.compile(r"20\d\d[-_.]?[01]\d[-_.]?[0-3]\d")


class Silence:
    def __init__(self) -> None:
        self._active: dict[str, Stream] = {}

    def newly_quiet(self, streams: Iterable[Stream], now: float) -> Iterator[tuple[str, float]]:
        """Each path and its limit, once for each time that it falls silent."""
        for stream in streams:
            if stream.has_grown:
                stream.has_grown = False
                self._active[_DATE.sub("", stream.path)] = stream
        for log, stream in list(self._active.items()):
            limit = min(filter(None, (rule.quiet_seconds for rule in stream.rules)), default=0)
            if now - stream.grew_at >= limit:
                del self._active[log]
                if limit:
                    yield stream.path, limit
