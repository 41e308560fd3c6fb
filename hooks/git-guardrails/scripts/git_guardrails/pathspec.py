"""Which paths a git command's pathspec selects."""

from __future__ import annotations

import os
import posixpath

from git_guardrails.state.paths import absolute, inside, parents
from hookkit.wildcards import has_wildcard, matches, matches_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

_SHORT_MAGIC = {"/": "top", "!": "exclude", "^": "exclude"}


class Pattern:
    """One word of a pathspec, from the top of the work tree."""

    def __init__(self, word: str, top: str, prefix: str, magic: set[str]) -> None:
        if "literal" not in magic:
            word, named = _split_magic(word)
            magic = magic | named
        self.excludes = "exclude" in magic
        self._magic = magic
        if os.path.isabs(word):
            word, prefix = os.path.relpath(absolute(top, word), top), ""
        if os.sep != "/":
            word = word.replace(os.sep, "/")
        path = posixpath.normpath(posixpath.join("" if "top" in magic else prefix, word))
        self.is_outside = inside(path, "..")
        self.path = "" if path == "." else path.lower() if "icase" in magic else path
        self._is_literal = "literal" in magic or not has_wildcard(word)

    def selects(self, path: str) -> bool:
        path = path.rstrip("/").lower() if "icase" in self._magic else path.rstrip("/")
        if inside(path, self.path):
            return True
        if self._is_literal:
            return False
        return (matches_path if "glob" in self._magic else matches)(self.path, path)

    @property
    def is_plain(self) -> bool:
        return self._is_literal and "icase" not in self._magic


class Pathspec:
    def __init__(self, patterns: list[Pattern], default: str = "") -> None:
        """default: the folder that it selects if no pattern includes anything."""
        self.included = [pattern for pattern in patterns if not pattern.excludes]
        self._excluded = [pattern for pattern in patterns if pattern.excludes]
        self._globs = [pattern for pattern in self.included if not pattern.is_plain]
        self._plain = {pattern.path for pattern in self.included if pattern.is_plain}
        if not self.included:
            self._plain = {default}

    @property
    def roots(self) -> set[str]:
        """The files and folders outside which it selects nothing."""
        return {""} if self._globs else self._plain

    def __contains__(self, path: str) -> bool:
        if self._plain.isdisjoint(["", path.rstrip("/"), *parents(path)]) and not any(
            pattern.selects(path) for pattern in self._globs
        ):
            return False
        return not any(pattern.selects(path) for pattern in self._excluded)

    def all_match(self, paths: Iterable[str]) -> bool:
        """Whether each pattern selects one of these paths, as many commands demand."""
        files = list(paths)
        names = {"", *files, *(folder for path in files for folder in parents(path))}
        return self._plain <= names and all(any(map(p.selects, files)) for p in self._globs)


def _split_magic(word: str) -> tuple[str, set[str]]:
    if word.startswith(":("):
        names, _, rest = word[2:].partition(")")
        return rest, set(names.split(","))
    if not word.startswith(":"):
        return word, set()
    rest = word[1:].lstrip("/!^")
    magic = {_SHORT_MAGIC[char] for char in word[1 : len(word) - len(rest)]}
    return rest[rest.startswith(":") :], magic
