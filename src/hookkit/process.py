"""Runs a program. `import subprocess` costs more than an empty interpreter, so POSIX avoids it."""

from __future__ import annotations

import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Mapping, Sequence


class Finished:
    __slots__ = ("status", "stderr", "stdout")

    def __init__(self, status: int, stdout: bytes, stderr: bytes) -> None:
        self.status = status
        self.stdout = stdout
        self.stderr = stderr


def find_program(name: str, folders: Sequence[str] | None = None) -> str | None:
    """The program's path in `folders` or on PATH. A repository's own file is never picked up."""
    if folders is None:
        # os.get_exec_path imports `warnings`.
        listed = os.environ.get("PATH", os.defpath).split(os.pathsep)
        folders = [folder for folder in listed if os.path.isabs(folder)]
    endings = [""]
    if sys.platform == "win32" and not os.path.splitext(name)[1]:
        endings = os.environ.get("PATHEXT", ".EXE;.CMD;.BAT").split(";")
    paths = (os.path.join(folder, name + ending) for folder in folders for ending in endings)
    return next((path for path in paths if os.access(path, os.X_OK) and os.path.isfile(path)), None)


def run(
    argv: Sequence[str],
    *,
    cwd: str | None = None,
    env: Mapping[str, str] | None = None,
    stdin: bytes = b"",
    timeout: float = 60,
) -> Finished:
    """Raises OSError if the program cannot start, and TimeoutError once it has been killed."""
    return start(argv, cwd=cwd, env=env, stdin=stdin).wait(timeout)


def start(
    argv: Sequence[str],
    *,
    cwd: str | None = None,
    env: Mapping[str, str] | None = None,
    stdin: bytes = b"",
) -> Process:
    """Start a program, so that several can run at once. Call `wait` or `kill` on each."""
    program = argv[0] if os.path.dirname(argv[0]) else find_program(argv[0])
    if program is None:
        raise FileNotFoundError(2, f"{argv[0]} is not on PATH", argv[0])
    # Plain str: a subclass's own methods must not reach the system call.
    return Process([program, *map(str, argv[1:])], cwd, os.environ if env is None else env, stdin)


if sys.platform == "win32":
    import subprocess

    class Process:
        def __init__(
            self, argv: list[str], cwd: str | None, env: Mapping[str, str], stdin: bytes
        ) -> None:
            pipe = subprocess.PIPE
            self._stdin = stdin
            self._child = subprocess.Popen(
                argv, cwd=cwd, env=env, stdin=pipe, stdout=pipe, stderr=pipe
            )

        def wait(self, timeout: float = 60) -> Finished:
            try:
                stdout, stderr = self._child.communicate(self._stdin, timeout)
            except subprocess.TimeoutExpired:
                raise TimeoutError from None
            finally:
                self.kill()
            return Finished(self._child.returncode, stdout, stderr)

        def kill(self) -> None:
            self._child.kill()

else:
    import select

    _SIGKILL, _SIGPIPE = 9, 13

    class Process:
        def __init__(
            self, argv: list[str], cwd: str | None, env: Mapping[str, str], stdin: bytes
        ) -> None:
            (child_in, self._input), (out, child_out), (err, child_err) = (
                os.pipe() for _ in range(3)
            )
            self._unwritten = memoryview(stdin)
            self._output: dict[int, list[bytes]] = {out: [], err: []}
            self._open = {self._input, out, err}
            self._pid = 0
            try:
                self._pid = _spawn(argv, cwd, env, [child_in, child_out, child_err])
            finally:
                for descriptor in (child_in, child_out, child_err):
                    os.close(descriptor)
                if not self._pid:
                    self.kill()
            os.set_blocking(self._input, False)
            self._write()

        def wait(self, timeout: float = 60) -> Finished:
            end = time.monotonic() + timeout
            try:
                while self._open:
                    self._exchange(_left_until(end))
                status = self._reap(end)
            finally:
                self.kill()
            return Finished(status, *(b"".join(chunks) for chunks in self._output.values()))

        def kill(self) -> None:
            """End the program and what it started, if it still runs."""
            while self._open:
                os.close(self._open.pop())
            if self._pid:
                try:
                    os.killpg(self._pid, _SIGKILL)
                except OSError:
                    pass  # macOS refuses to signal a group whose members have all exited.
                os.waitpid(self._pid, 0)
                self._pid = 0

        def _exchange(self, timeout: float) -> None:
            writing = self._open & {self._input}
            readable, writable, _ = select.select(self._open - writing, writing, [], timeout)
            if writable:
                self._write()
            for descriptor in readable:
                if chunk := os.read(descriptor, 1 << 16):
                    self._output[descriptor].append(chunk)
                else:
                    self._close(descriptor)

        def _write(self) -> None:
            try:
                self._unwritten = self._unwritten[os.write(self._input, self._unwritten) :]
            except BrokenPipeError:
                self._unwritten = memoryview(b"")
            if not self._unwritten:
                self._close(self._input)

        def _close(self, descriptor: int) -> None:
            self._open.remove(descriptor)
            os.close(descriptor)

        def _reap(self, end: float) -> int:
            pause = 0.00005
            while not (result := os.waitpid(self._pid, os.WNOHANG))[0]:
                time.sleep(min(pause, _left_until(end)))
                pause = min(pause * 2, 0.05)
            self._pid, status = 0, result[1]
            return os.WEXITSTATUS(status) if os.WIFEXITED(status) else -os.WTERMSIG(status)

    def _left_until(end: float) -> float:
        left = end - time.monotonic()
        if left <= 0:
            raise TimeoutError
        return left

    def _spawn(argv: list[str], cwd: str | None, env: Mapping[str, str], streams: list[int]) -> int:
        actions = [(os.POSIX_SPAWN_DUP2, source, target) for target, source in enumerate(streams)]
        # posix_spawn takes no folder, so this process goes there for a moment.
        here = None if cwd is None else os.open(".", os.O_RDONLY)
        try:
            if cwd is not None:
                os.chdir(cwd)
            return os.posix_spawn(
                argv[0], argv, env, file_actions=actions, setpgroup=0, setsigdef=[_SIGPIPE]
            )
        finally:
            if here is not None:
                os.fchdir(here)
                os.close(here)
