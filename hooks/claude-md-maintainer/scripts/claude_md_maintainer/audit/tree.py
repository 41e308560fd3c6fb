"""The project's files, as far as the audit needs them."""

from __future__ import annotations

import os
import posixpath
from collections import defaultdict
from functools import cached_property
from pathlib import Path

from hookkit import git

_NOT_THE_PROJECT = {".git", "node_modules", "vendor", ".venv", "venv", "__pycache__", "third_party"}


class Tree:
    """Paths are relative to `root`, with forward slashes."""

    def __init__(self, root: Path) -> None:
        self.root = root
        listed = self._git("ls-files", "-z", "--cached", "--others", "--exclude-standard")
        self.files = [path.rstrip("/") for path in listed] or self._walk()
        self._by_name: dict[str, set[str]] = defaultdict(set)
        for path in self.files:
            while path and path not in (namesakes := self._by_name[posixpath.basename(path)]):
                namesakes.add(path)
                path = posixpath.dirname(path)

    def exists(self, path: str) -> bool:
        return os.path.exists(os.path.join(self.root, os.path.expanduser(path)))

    def ending_in(self, tail: str) -> list[str]:
        """The files and folders whose path ends so, at any depth."""
        namesakes = self._by_name.get(posixpath.basename(tail), ())
        found = (path for path in namesakes if f"/{path}".endswith(f"/{tail}"))
        return sorted(filter(self.exists, found))

    def own(self, *names: str) -> list[str]:
        """The files with these names, apart from those of other people's packages."""
        found = (path for name in names for path in self.ending_in(name))
        return [path for path in found if _NOT_THE_PROJECT.isdisjoint(path.split("/"))]

    def ignored(self, paths: set[str]) -> set[str]:
        """Those that git ignores, which may be built or made by each developer."""
        inside = [path for path in paths if not path.startswith(("../", "/", "~"))]
        if not inside:
            return set()
        # Git matches a pattern such as `dist/` against a missing path only with the slash.
        asked = "".join(f"./{path}\0./{path}/\0" for path in inside)
        answer = self._git("check-ignore", "-z", "--stdin", stdin=os.fsencode(asked))
        return {path[2:].rstrip("/") for path in answer}

    @cached_property
    def former_names(self) -> set[str]:
        """The names of the files that the index or recent commits had, and that were removed."""
        log = "log -z --format= --name-only --no-renames --diff-filter=D --max-count=300"
        removed = self._git(*log.split()) + self._git("ls-files", "-z", "--deleted")
        return set(map(posixpath.basename, removed))

    def _git(self, *arguments: str, stdin: bytes = b"") -> list[str]:
        try:
            output = git.run(str(self.root), *arguments, stdin=stdin, timeout=30).stdout
        except OSError:
            return []
        return [path.strip("\n") for path in os.fsdecode(output).split("\0") if path]

    def _walk(self) -> list[str]:
        found = []
        for folder, subfolders, names in os.walk(self.root):
            subfolders[:] = [name for name in subfolders if name not in _NOT_THE_PROJECT]
            prefix = Path(folder).relative_to(self.root)
            found += [(prefix / name).as_posix() for name in names]
        return found
