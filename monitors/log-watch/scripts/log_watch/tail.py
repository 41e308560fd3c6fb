"""Reads what is added to one open file, whatever becomes of its name."""

from __future__ import annotations

import os
import sys

# Small enough to stay in the CPU's cache while every pattern searches it.
BLOCK = 64 * 1024
_SAMPLE = 256


class Tail:
    def __init__(self, path: str) -> None:
        self._file = open(path, "rb", buffering=0, opener=_open)  # noqa: SIM115
        self.skip_to(0)

    def skip_to(self, position: int) -> None:
        self.position = min(position, self.status().st_size)
        self._first, self._last = self._samples(self.position)

    def status(self) -> os.stat_result:
        return os.fstat(self._file.fileno())

    def read(self) -> bytes | None:
        """The next block, empty at the end. None if the file was truncated, even if it regrew."""
        data = self._read_at(self.position, BLOCK)
        if self._samples(self.position) != (self._first, self._last):
            return None
        self.position += len(data)
        self._first += data[: _SAMPLE - len(self._first)]
        self._last = (self._last + data[-_SAMPLE:])[-_SAMPLE:]
        return data

    def starts_like(self, other: Tail) -> bool:
        """Whether this file is a copy of what the other has read."""
        return bool(other._first) and self._read_at(0, len(other._first)) == other._first

    def close(self) -> None:
        self._file.close()

    def _samples(self, end: int) -> tuple[bytes, bytes]:
        size = min(end, _SAMPLE)
        return self._read_at(0, size), self._read_at(end - size, size)

    def _read_at(self, position: int, size: int) -> bytes:
        self._file.seek(position)
        return self._file.read(size) or b""


if sys.platform == "win32":
    import _winapi
    import msvcrt

    # Unless deleting is shared too, the log's writer could not rotate it.
    _SHARE_ALL = 7

    def _open(path: str, flags: int) -> int:
        access, existing = _winapi.GENERIC_READ, _winapi.OPEN_EXISTING
        handle = _winapi.CreateFile(path, access, _SHARE_ALL, 0, existing, 0, 0)
        return msvcrt.open_osfhandle(handle, flags)

else:

    def _open(path: str, flags: int) -> int:
        return os.open(path, flags | os.O_NONBLOCK)
