"""A session with nobody attending, driven through Claude Code's JSON streams."""

import json
import subprocess
from contextlib import suppress
from typing import IO, Any, cast

from hookshelf.errors import HookshelfError
from hookshelf.host.hook_runs import HookLog, read_stream
from hookshelf.host.record import Record
from hookshelf.host.script import Step
from hookshelf.host.session import Launch, Session

STREAMS = ["--input-format", "stream-json", "--output-format", "stream-json"]


class Headless(Session):
    def __init__(self, launch: Launch) -> None:
        self._process = subprocess.Popen(
            [*launch.argv, "--print", *STREAMS, "--verbose", "--include-hook-events"],
            cwd=launch.cwd,
            env=launch.env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        super().__init__(launch, self._process.pid)
        self.events: list[dict[str, Any]] = []
        self._complaints: list[str] = []
        self._endings: list[dict[str, Any]] = []
        self._reported = self.record
        self._input = cast(IO[str], self._process.stdin)
        self._reader.start()

    def prompt(self, text: str, *steps: Step) -> Record:
        """Send a prompt or slash command, and return the record of that turn."""
        self._model.follow(steps)
        turns = len(self._endings)
        line = json.dumps({"type": "user", "message": {"role": "user", "content": text}})
        with suppress(OSError):  # the wait below tells why Claude Code has gone
            print(line, file=self._input, flush=True)
        self.wait_until(lambda: len(self._endings) > turns, "the end of the turn")
        if errors := self._endings[-1].get("errors"):
            raise HookshelfError("Claude Code reports: " + "\n".join(errors))
        earlier, self._reported = self._reported, self.record
        return self._reported.since(earlier)

    def close(self) -> None:
        super().close()
        self._process.wait()
        with suppress(OSError):
            self._input.close()

    def _read(self) -> None:
        with cast(IO[str], self._process.stdout) as lines:
            for line in lines:
                try:
                    event = dict(json.loads(line))
                except (ValueError, TypeError):
                    self._complaints.append(line)
                    continue
                self.events.append(event)
                if event.get("type") == "result":
                    self._endings.append(event)

    def _hook_log(self) -> HookLog:
        return read_stream(list(self.events))

    def _last_words(self) -> str:
        return "".join(self._complaints).strip()
