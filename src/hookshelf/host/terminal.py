"""A session on a pseudo-terminal, where monitors, permission prompts and the bell work."""

import json
import os
import re
import time
from contextlib import suppress
from pathlib import Path

import pexpect
import pyte

from hookshelf.host.hook_runs import HookLog, read_transcript
from hookshelf.host.script import Step
from hookshelf.host.session import Launch, Session

ROWS, COLUMNS = 100, 200
CURSOR = "❯"  # noqa: RUF001
QUESTION = "Do you want to "
PRESS_AGAIN_SECONDS = 1.0
# pyte prints the tail of keyboard-protocol sequences as text, and fails on private queries.
BEYOND_PYTE = re.compile(rb"\x1b\[(?:[<>=][\d;]*[a-zA-Z]|\?[\d;]*[mnu])")
UNFINISHED_SEQUENCE = re.compile(rb"\x1b(?:\[[<>=?\d;]*)?\Z")
# A title or notification may end in the same byte as the bell.
SYSTEM_COMMAND = re.compile(rb"\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)")


class Terminal(Session):
    def __init__(self, launch: Launch) -> None:
        program, *arguments = launch.argv
        self._child = pexpect.spawn(
            program, arguments, cwd=launch.cwd, env=launch.env, dimensions=(ROWS, COLUMNS)
        )
        self._child.delaybeforesend = None
        super().__init__(launch, self._child.pid or 0)
        self.raw = bytearray()
        self._transcripts = Path(launch.env["HOME"], ".claude", "projects")
        self._older_transcripts = set(self._transcripts.rglob("*.jsonl"))
        self._screen = pyte.Screen(COLUMNS, ROWS)
        self._emulator = pyte.ByteStream(self._screen)
        self._drawn = 0
        self._typed: tuple[str, str | None] = ("", None)
        self._reader.start()

    @property
    def screen(self) -> str:
        fresh = UNFINISHED_SEQUENCE.sub(b"", bytes(self.raw[self._drawn :]))
        if fresh:
            self._drawn += len(fresh)
            self._emulator.feed(BEYOND_PYTE.sub(b"", fresh))
        rows = (self._screen.buffer[row] for row in range(ROWS))
        lines = ("".join(row[x].data for x in range(max(row, default=-1) + 1)) for row in rows)
        return "\n".join(line.rstrip() for line in lines).strip("\n")

    @property
    def bells(self) -> int:
        return SYSTEM_COMMAND.sub(b"", bytes(self.raw)).count(b"\a")

    def type(self, keys: str) -> None:
        r"""Press keys: "\r" is Enter and "\x1b" is Escape."""
        self._child.send(keys.encode())

    def script(self, *steps: Step) -> None:
        """Give the model its steps for a turn that no prompt starts, such as a monitor's."""
        self._model.follow(steps)

    def prompt(self, text: str, *steps: Step) -> None:
        """Type a prompt and press Enter. This does not wait for the turn."""
        self.script(*steps)
        self.wait_until(lambda: self._input_box() is not None, "the input box")
        self._erase_held_prompt()
        before = self._input_box()
        self.type(f"\x1b[200~{text}\x1b[201~")
        # An Enter that arrives together with the text is taken for a part of it.
        self.wait_until(lambda: self._input_box() not in (before, None), "the typed prompt")
        self._typed = (text, self._input_box())
        self.type("\r")

    def answer(self, keys: str = "\r") -> None:
        """Wait for a permission prompt and answer it. Enter says yes, Escape no."""
        self.wait_for_screen(QUESTION)
        requests = len(self._model.requests)
        next_press = 0.0

        def is_answered() -> bool:
            nonlocal next_press
            if QUESTION not in self.screen or len(self._model.requests) > requests:
                return True
            # A prompt that has only just appeared ignores keys, and shows no sign of it.
            if time.monotonic() > next_press:
                self.type(keys)
                next_press = time.monotonic() + PRESS_AGAIN_SECONDS
            return False

        self.wait_until(is_answered, "the permission prompt to close")

    def wait_for_script(self) -> None:
        """Wait until the model has taken its last step and given its closing answer."""
        self.wait_until(lambda: self._model.finished, "the end of the script")

    def wait_for_screen(self, text: str) -> str:
        """Wait until `text` is on the screen, however it is wrapped, and return the screen."""
        wanted = "".join(text.split())
        self.wait_until(lambda: wanted in "".join(self.screen.split()), f"{text!r} on the screen")
        return self.screen

    def wait_for_request(self, text: str) -> str:
        """Wait until the model is sent `text`, and return the passage that holds it."""

        def passage() -> str | None:
            passages = (request.passage(text) for request in self._model.requests[::-1])
            return next(filter(None, passages), None)

        return self.wait_until(passage, f"a request that holds {text!r}")

    def wait_for_process(self, text: str) -> None:
        """Wait until Claude Code has started a command, such as a monitor, that holds `text`."""
        self.wait_until(
            lambda: any(text in line for line in self._processes.command_lines()),
            f"a process that holds {text!r}",
        )

    def close(self) -> None:
        super().close()
        self._child.wait()
        self._child.close()

    def _erase_held_prompt(self) -> None:
        """A prompt that a hook has blocked stays in the input box."""
        text, shown = self._typed
        if text and self._input_box() == shown:
            self.type("\x7f" * len(text))
            self.wait_until(lambda: self._input_box() != shown, "an empty input box")

    def _input_box(self) -> str | None:
        boxes = re.findall(rf"^─{{20,}}.*\n{CURSOR}((?s:.*?))\n─{{20,}}", self.screen, re.MULTILINE)
        return boxes[-1] if boxes else None

    def _read(self) -> None:
        with suppress(OSError):  # how Linux reports that the other side has closed
            while chunk := os.read(self._child.child_fd, 65536):
                self.raw += chunk

    def _hook_log(self) -> HookLog:
        paths = set(self._transcripts.rglob("*.jsonl")) - self._older_transcripts
        # What follows the last line break is still being written.
        lines = [line for path in paths for line in path.read_bytes().split(b"\n")[:-1]]
        entries = sorted(map(json.loads, lines), key=lambda entry: entry.get("timestamp", ""))
        return read_transcript(entries)

    def _last_words(self) -> str:
        return re.sub(r"\n{3,}", "\n\n", self.screen)
