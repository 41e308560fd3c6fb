"""The processes that one Claude Code started, so that exactly those can be ended."""

from contextlib import suppress

import psutil


class ProcessTree:
    """Remembers descendants, since monitors leave the process group and outlive their parent.

    psutil checks a process's start time before it signals, so a reused id is never hit.
    """

    def __init__(self, pid: int) -> None:
        self._root = psutil.Process(pid)
        self._seen: set[psutil.Process] = set()

    def descendants(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            self._seen.update(self._root.children(recursive=True))
        self._seen = {process for process in self._seen if process.is_running()}
        return list(self._seen)

    def command_lines(self) -> list[str]:
        lines = []
        for process in self.descendants():
            with suppress(psutil.Error):
                lines.append(" ".join(process.cmdline()))
        return lines

    def terminate_root(self) -> None:
        self.descendants()
        with suppress(psutil.Error):
            self._root.terminate()

    def kill(self) -> None:
        # Stopped first, so that it starts nothing between the listing and the end.
        with suppress(psutil.Error):
            self._root.suspend()
        for process in [*self.descendants(), self._root]:
            with suppress(psutil.Error):
                for each in [*process.children(recursive=True), process]:
                    with suppress(psutil.Error):
                        each.kill()
