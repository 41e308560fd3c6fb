"""Tells Claude when the project's status file changes."""

from __future__ import annotations

import os
from typing import Iterator

from hookkit import files
from hookkit.config import Config
from hookkit.monitor import Monitor, quote, run_monitor

MAX_BYTES = 20_000


class StatusWatch(Monitor):
    name = "my-new-monitor"
    _told: str | None = None

    def configure(self, *configs: Config) -> None:
        self._file = configs[0].string("file", "status.txt")

    def poll(self, now: float) -> Iterator[str]:
        # TODO(template): watch your own source. Each line wakes Claude: yield only news.
        status = self._read()
        if status and self._told not in (None, status):
            yield f"the status is now {quote(status)}"
        self._told = status

    def _read(self) -> str:
        path = os.path.join(self.project, self._file)
        try:
            content = files.read_start(path, MAX_BYTES)
        except FileNotFoundError:
            return ""
        return content.decode("utf-8-sig", "replace").strip()


def main() -> None:
    run_monitor(StatusWatch)
