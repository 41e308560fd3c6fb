"""A file as plain text, and back again with its byte order mark and line endings as they were."""

from __future__ import annotations

from hookkit import files
from project_checks.text.diff import differences, split_lines

MAX_BYTES = 2_000_000
_BOM = "\ufeff"


class Unreadable(Exception):
    """The message says why the file is left alone."""


def plain(text: str) -> str:
    return (text[1:] if text.startswith(_BOM) else text).replace("\r\n", "\n")


class Source:
    def __init__(self, path: str) -> None:
        self.path = path
        try:
            self.raw = files.read_start(path, MAX_BYTES + 1)
            if len(self.raw) > MAX_BYTES:
                raise Unreadable(f"it is over {MAX_BYTES:,} bytes")
            self._exact = self.raw.decode()
        except OSError as error:
            raise Unreadable(f"it cannot be read ({error.strerror})") from None
        except UnicodeDecodeError:
            raise Unreadable("it is not UTF-8 text") from None
        self.text = plain(self._exact)
        self.wants_crlf = False

    def encode(self, text: str) -> bytes:
        """Another version of the text, as this file would hold it."""
        if text == self.text and not self.wants_crlf:
            return self.raw
        mark = _BOM if self._exact.startswith(_BOM) else ""
        if self.wants_crlf:
            text = text.replace("\n", "\r\n")
        elif "\r\n" in self._exact:
            text = self._with_endings(text, split_lines(self._exact[len(mark) :]))
        return (mark + text).encode("utf-8", "replace")

    def overwrite(self, content: bytes) -> bool:
        """Put `content` in the file, unless that has changed since it was read.

        Writing in place keeps the mode, the owner and every link. It also means that an editor
        which swaps the file at this very moment wins.
        """
        with open(self.path, "r+b", buffering=0) as file:
            if file.read() != self.raw:
                return False
            written = 0
            try:
                file.seek(0)
                while written < len(content):
                    written += file.write(content[written:])
                file.truncate()
            except BaseException:
                file.seek(0)
                file.write(self.raw)
                file.truncate()
                raise
        return True

    def _with_endings(self, text: str, exact: list[str]) -> str:
        """A line that is kept keeps its ending. A new one takes that of the line it replaces."""
        new = split_lines(text)
        lines: list[str] = []
        done = 0
        for start, end, new_start, new_end in differences(split_lines(self.text), new):
            lines += exact[done:start]
            for offset, line in enumerate(new[new_start:new_end]):
                model = min(start + offset, max(start, end - 1), len(exact) - 1)
                ended = exact[model] if exact[model].endswith("\n") else exact[model - 1]
                lines.append(line.replace("\n", "\r\n") if ended.endswith("\r\n") else line)
            done = end
        return "".join(lines + exact[done:])
