"""A rule's regular expressions. Importing `re` doubles a call's cost, so this is loaded late."""

from __future__ import annotations

import functools
import re
import warnings

# Python warns of patterns such as `[[a]`, whose meaning may change one day.
warnings.simplefilter("ignore")


@functools.lru_cache(maxsize=None)
def for_search(pattern: str) -> re.Pattern[str]:
    """A leading `.*` finds nothing more, and makes the search quadratic in a line's length."""
    start = 0
    if pattern.startswith(".*") and not pattern.startswith(".*+"):
        start = 3 if pattern.startswith(".*?") else 2
    return re.compile(pattern[start:], re.IGNORECASE)


def names_file(pattern: str, path: str) -> bool:
    r"""`\.env` and `yarn\.lock` mean a file. `TODO` and `TODO.*` do not mean todo.py."""
    name = path.rpartition("/")[2]
    if "\\." not in pattern:
        return False
    regex = re.compile(pattern, re.IGNORECASE)
    if pattern.replace("(?:", "").lstrip("(^").startswith("\\."):
        return bool(regex.search(name) or ("/" in pattern and regex.search(path)))
    return "." in name and any(
        regex.fullmatch(text) and not regex.fullmatch(text.rpartition(".")[0] or "x")
        for text in (name, path)
    )
