"""Which files an entry names, and which of them may be read."""

from __future__ import annotations

import glob
import os
import re
import stat
from dataclasses import dataclass
from typing import Iterable, Iterator

from hookkit.secrets import is_secret_file

_ROTATED = re.compile(r"(?:[.-]\d[\d._-]*|\.old)$")
_COMPRESSED = (".gz", ".bz2", ".xz", ".zst", ".zip")
_ANY_DEPTH = re.compile(r"(?:^|(?<=[/\\]))\*\*(?:[/\\]|$)")
_NOT_SEARCHED = ("node_modules", "__pycache__", "site-packages")


@dataclass(frozen=True)
class Source:
    """A file or a glob. One from a project's own settings is `confined` to that project."""

    file: str
    project: str
    confined: bool

    @property
    def path(self) -> str:
        return os.path.join(self.project, self.file)

    def files(self) -> dict[str, os.stat_result]:
        """Without the older generations of a log, which hold what was read before."""
        found = regular_files([self.path]) or regular_files(_expand(self.project, self.file))
        return {
            path: status
            for path, status in found.items()
            if not path.endswith(_COMPRESSED) and _rotated_from(path) not in found
        }

    def refusal(self, path: str) -> str:
        real = os.path.realpath(path)
        if self.confined and inside(os.path.realpath(self.project), real) is None:
            return "a project may name only its own files; name it in your own log-watch.json"
        if is_secret_file(path) or is_secret_file(real):
            return "it is a secret file; name the log itself"
        return ""


def inside(folder: str, path: str) -> str | None:
    """The path relative to the folder, if it lies there."""
    start, whole = os.path.join(os.path.normpath(folder), ""), os.path.normpath(path)
    within = os.path.normcase(whole).startswith(os.path.normcase(start))
    return whole[len(start) :].replace(os.sep, "/") if within else None


def generations(path: str) -> dict[str, os.stat_result]:
    """The rotated files beside a log, such as app.log.1, oldest first."""
    beside = glob.iglob(f"{glob.escape(path)}?*")
    found = regular_files(name for name in beside if _rotated_from(name) == path)
    return dict(sorted(found.items(), key=lambda item: item[1].st_mtime_ns))


def regular_files(paths: Iterable[str]) -> dict[str, os.stat_result]:
    found = {}
    for path in paths:
        try:
            status = os.stat(path)
        except OSError:
            continue
        if stat.S_ISREG(status.st_mode):
            found[path] = status
    return found


def _rotated_from(path: str) -> str | None:
    folder_end = len(os.path.dirname(path))
    suffix = _ROTATED.search(path, folder_end)
    return path[: suffix.start()] if suffix else None


def _expand(folder: str, pattern: str) -> Iterator[str]:
    """Like a recursive glob, which would follow links in circles and search all dependencies."""
    start, *rest = _ANY_DEPTH.split(pattern, maxsplit=1)
    for path in glob.iglob(os.path.join(glob.escape(folder), start)):
        if not rest:
            yield path
            continue
        for parent, folders, _ in os.walk(path):
            folders[:] = [name for name in folders if name[0] != "." and name not in _NOT_SEARCHED]
            yield from _expand(parent, rest[0] or "*")
