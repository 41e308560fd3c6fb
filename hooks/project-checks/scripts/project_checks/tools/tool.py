"""Runs one tool on any version of one file."""

from __future__ import annotations

import os

from hookkit import files, process
from project_checks.text.damage import is_damaged
from project_checks.text.source import MAX_BYTES, plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from project_checks.text.source import Source
    from project_checks.tools.table import Row

FILE = "{file}"


class Outcome:
    """status: None if the run was cut short. text: what a formatter made. output: its messages."""

    def __init__(self, status: int | None, content: bytes | None, output: str) -> None:
        self.status = status
        self.text = None if content is None else _text(content)
        self.is_crlf = content is not None and 0 < content.count(b"\r\n") == content.count(b"\n")
        self.output = output

    def describe(self) -> str:
        """How the run ended, to follow the tool's name."""
        if self.status is None:
            return self.output
        return f"exited with status {self.status}. {self.output.strip()}".strip()


_DAMAGED = Outcome(None, None, "changed more than the layout")


class Tool:
    def __init__(
        self, row: Row, argv: list[str], cwd: str, places: list[str], timeout: float
    ) -> None:
        self.row = row
        self.name = row.name
        self.cwd = cwd
        self.meanwhile: Callable[[], object] = lambda: None
        self._argv = argv
        self._timeout = timeout
        self._env = {**os.environ, "NO_COLOR": "1", "PYTHONUTF8": "1"}
        self._env["PATH"] = os.pathsep.join([*places, *os.get_exec_path()])
        self._env.pop("FORCE_COLOR", None)
        self._outcomes: dict[str, Outcome] = {}

    @property
    def takes_copies(self) -> bool:
        """Whether it can be given another text than the one on disk."""
        return self.row.stdin or any(FILE in word for word in self._argv)

    def command_line(self, path: str) -> list[str]:
        relative = os.path.relpath(path, self.cwd)
        if relative[0] in "-@+":
            relative = os.path.join(".", relative)
        return [word.replace(FILE, relative) for word in self._argv]

    def succeeded(self, outcome: Outcome) -> bool:
        return outcome.status in self.row.statuses

    def try_on(self, source: Source, *texts: str) -> list[Outcome]:
        """What it makes of each of these versions. The file itself is not touched."""
        new = [text for text in dict.fromkeys(texts) if text not in self._outcomes]
        if self.row.stdin:
            running = [self._start(source.path, self._input(source, text)) for text in new]
            self.meanwhile()
            for text, outcome in zip(new, map(self._finish, running)):
                is_bad = is_damaged(source.path, text, outcome.text)
                self._outcomes[text] = _DAMAGED if is_bad else outcome
        else:
            self._outcomes.update((text, self._run_on_copy(source, text)) for text in new)
        return [self._outcomes[text] for text in texts]

    def formatted(self, outcome: Outcome, text: str) -> str | None:
        """What a formatter made of `text`, or None if it failed."""
        if self.row.declines and self.row.declines in outcome.output:
            return text
        if not self.succeeded(outcome) or outcome.text is None:
            return None
        if outcome.text.strip():
            return outcome.text
        # Some formatters print nothing for a file that they ignore.
        return text if outcome.status == 0 or not text.strip() else None

    def run_on_disk(self, path: str, text: str) -> Outcome:
        """Run it on a file that holds `text`."""
        outcome = self._run_in_place(path)
        left = outcome.text
        if outcome.status == 1 and left and left != text and _letters(left) == _letters(text):
            # pre-commit and its like exit with 1 because they have formatted the file.
            return self._run_in_place(path)
        return outcome

    def _run_in_place(self, path: str) -> Outcome:
        outcome = self._finish(self._start(path, b""))
        try:
            return Outcome(outcome.status, files.read_start(path, 4 * MAX_BYTES), outcome.output)
        except OSError:
            return outcome

    def _input(self, source: Source, text: str) -> bytes:
        # A linter may have a rule on line endings. A formatter would only change them.
        return text.encode("utf-8", "replace") if self.row.formats else source.encode(text)

    def _run_on_copy(self, source: Source, text: str) -> Outcome:
        """The copy lies beside the file and ends like it, so that the same config applies."""
        folder, name = os.path.split(source.path)
        prefix = f"tmp{os.getpid()}_"
        copy = os.path.join(folder, prefix + name)
        mode = os.stat(source.path).st_mode & 0o777
        try:
            file = open(copy, "xb", opener=lambda path, flags: os.open(path, flags, mode))  # noqa: SIM115
        except OSError as error:
            return Outcome(None, None, f"needs a copy of the file ({error.strerror})")
        try:
            with file:
                file.write(source.encode(text))
            outcome = self.run_on_disk(copy, text)
        finally:
            if os.path.lexists(copy):
                os.unlink(copy)
        outcome.output = outcome.output.replace(prefix, "")
        return outcome

    def _start(self, path: str, stdin: bytes) -> process.Process | OSError:
        try:
            return process.start(self.command_line(path), cwd=self.cwd, env=self._env, stdin=stdin)
        except OSError as error:
            return error

    def _finish(self, running: process.Process | OSError) -> Outcome:
        if isinstance(running, OSError):
            return Outcome(None, None, f"could not start ({running.strerror})")
        try:
            done = running.wait(self._timeout)
        except TimeoutError:
            return Outcome(None, None, f"timed out after {self._timeout:g} s")
        if done.status < 0:
            return Outcome(None, None, f"crashed with signal {-done.status}")
        if self.row.formats and self.row.stdin:
            said = done.stderr or (done.stdout if done.status else b"")
            return Outcome(done.status, done.stdout, said.decode("utf-8", "replace"))
        output = b"\n".join(filter(None, (done.stdout, done.stderr)))
        return Outcome(done.status, None, output.decode("utf-8", "replace"))


def _text(content: bytes) -> str | None:
    try:
        return plain(content.decode())
    except UnicodeDecodeError:
        return None


def _letters(text: str) -> list[str]:
    return sorted(filter(str.isalnum, text.lower()))
