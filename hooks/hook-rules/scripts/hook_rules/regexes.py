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


def found_in_change(pattern: str, path: str, new_text: str) -> bool:
    """The `pattern` of a `file` rule, which some write for the text and some for the name."""
    return _names_file(pattern, path) or (
        not is_only_a_name(pattern) and bool(for_search(pattern).search(new_text))
    )


def starts_with_dot(pattern: str) -> bool:
    return pattern.replace("(?:", "").lstrip("(^").startswith("\\.")


def is_only_a_name(pattern: str) -> bool:
    r"""`\.env` and `\.(pem|key)$` are no code, as `\.innerHTML` and `\.only\(` may be."""
    if not starts_with_dot(pattern) or re.search(r"\\[^.b]| ", pattern):
        return False
    branches = re.sub(r"\([^()]*\)", "()", pattern).split("|")
    return all(re.fullmatch(r".*[\w)\]?]\$|\^?\\\.env(?:\\b|\W)*", branch) for branch in branches)


def _names_file(pattern: str, path: str) -> bool:
    r"""`\.env`, `yarn\.lock` and `db/.*\.sql` mean a file. `TODO` and `TODO.*` do not."""
    if "\\." not in pattern:
        return False
    parts = path.split("/")
    regex = re.compile(pattern, re.IGNORECASE)
    if starts_with_dot(pattern):
        return bool(regex.search(parts[-1]) or ("/" in pattern and regex.search(path)))
    starts = [0] if pattern.startswith("^") else range(len(parts))
    return "." in parts[-1] and any(
        regex.fullmatch(text) and not regex.fullmatch(text.rpartition(".")[0] or "x")
        for text in (parts[-1], *("/".join(parts[start:]) for start in starts))
    )
