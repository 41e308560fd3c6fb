"""What a headless session and one on a terminal have in common."""

import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from hookshelf.errors import HookshelfError
from hookshelf.host.hook_runs import HookLog
from hookshelf.host.model import ScriptedModel
from hookshelf.host.processes import ProcessTree
from hookshelf.host.record import Record

POLL_SECONDS = 0.01
EXIT_SECONDS = 20

Found = TypeVar("Found")


@dataclass(frozen=True)
class Launch:
    model: ScriptedModel
    argv: list[str]
    cwd: Path
    env: dict[str, str]
    time_limit: float


class Session(ABC):
    def __init__(self, launch: Launch, pid: int) -> None:
        self.time_limit = launch.time_limit
        self._model = launch.model
        self._processes = ProcessTree(pid)
        self._started = time.monotonic()
        self._ended: float | None = None
        self._reader = threading.Thread(target=self._read, daemon=True)

    @property
    def record(self) -> Record:
        """Everything that has happened so far."""
        log = self._hook_log()
        results = [
            replace(result, logged_as_refused=result.call_id in log.refused_calls)
            for result in self._model.results
        ]
        seconds = (self._ended or time.monotonic()) - self._started
        return Record(list(self._model.requests), results, log.runs, log.messages, seconds)

    def wait_until(self, condition: Callable[[], Found | None], what: str = "a condition") -> Found:
        """Return the first true value of `condition`. A step's exception is raised here."""
        deadline = time.monotonic() + self.time_limit
        while True:
            has_ended = not self._reader.is_alive()
            found = condition()
            if self._model.failure:
                raise self._model.failure
            if found:
                return found
            if has_ended or time.monotonic() > deadline:
                cause = "Claude Code exited" if has_ended else f"{self.time_limit:g} s passed"
                raise HookshelfError(f"{cause} while waiting for {what}.\n{self._last_words()}")
            time.sleep(POLL_SECONDS)

    def close(self) -> None:
        """End Claude Code and everything that it started."""
        self._ended = time.monotonic()
        # Asked first, so that it runs the SessionEnd hooks and finishes its transcript.
        self._processes.terminate_root()
        try:
            self._reader.join(EXIT_SECONDS)
        finally:
            self._processes.kill()
        self._reader.join(EXIT_SECONDS)

    @abstractmethod
    def _hook_log(self) -> HookLog: ...

    @abstractmethod
    def _read(self) -> None:
        """Take in Claude Code's output until it ends."""

    @abstractmethod
    def _last_words(self) -> str: ...
