"""The monitor: follows the logs, and puts their events into words."""

from __future__ import annotations

import os
from typing import Iterator

from hookkit.config import Config
from hookkit.monitor import Monitor, quote, run_monitor
from log_watch.digest import Digest
from log_watch.events import read_event
from log_watch.follower import Follower
from log_watch.settings import Limits, Rule, read_rules
from log_watch.silence import Silence
from log_watch.sources import inside
from log_watch.stream import SETTLE_SECONDS, Stream

MAX_COMPLAINTS = 10


class LogWatch(Monitor):
    name = "log-watch"

    def __init__(self, data: str, project: str) -> None:
        super().__init__(data, project)
        self._rules: list[Rule] = []
        self._follower = Follower(self._complain)
        self._digests: dict[str, Digest] = {}
        self._silence = Silence()
        self._complaints: dict[str, bool] = {}

    def config_files(self) -> list[str]:
        return [*super().config_files(), os.path.join(self.project, ".claude", "log-watch.json")]

    def configure(self, *configs: Config) -> None:
        user, shared = configs
        self._rules = read_rules(user, shared, self.project)
        self._follower.follow(self._rules)
        self.seconds = 0

    def poll(self, now: float) -> Iterator[str]:
        for stream, record in self._follower.read(now):
            if event := read_event(record, self.project):
                self._digest(stream).add(event, now)
        self.seconds = self._pause()
        yield from self._errors(now)
        for path, seconds in self._silence.newly_quiet(self._follower.streams.values(), now):
            yield f"{self._label(path)} has gone quiet: nothing was written for {seconds:g} s."
        yield from self._troubles()

    def _digest(self, stream: Stream) -> Digest:
        limits = stream.rules[0].limits
        if stream.path not in self._digests:
            self._digests[stream.path] = Digest(self.project, limits)
        self._digests[stream.path].limits = limits
        return self._digests[stream.path]

    def _pause(self) -> float:
        if self._follower.behind:
            return 0
        if any(stream.undecided for stream in self._follower.streams.values()):
            return SETTLE_SECONDS
        return min((rule.limits.poll_seconds for rule in self._rules), default=Limits.poll_seconds)

    def _errors(self, now: float) -> Iterator[str]:
        for path, digest in list(self._digests.items()):
            lines = digest.lines(now, more_to_come=self.seconds <= SETTLE_SECONDS)
            yield from (f"{self._label(path)} {line}" for line in lines)
            if digest.is_spent(now):
                del self._digests[path]

    def _complain(self, path: str, problem: str) -> None:
        if len(self._complaints) < MAX_COMPLAINTS:
            self._complaints.setdefault(f"{self._label(path)} is not watched: {problem}.", False)

    def _troubles(self) -> Iterator[str]:
        for rule in self._rules:
            for pattern in (*rule.match, *rule.ignore):
                if pattern.trouble:
                    self._complaints.setdefault(pattern.trouble, False)
        for complaint, said in self._complaints.items():
            if not said:
                self._complaints[complaint] = True
                yield complaint

    def _label(self, path: str) -> str:
        return quote(inside(self.project, path) or path)


def main() -> None:
    run_monitor(LogWatch)
