"""What a search would print of a secret file, for grep, ripgrep and the Grep tool."""

from __future__ import annotations

import re
import warnings
from typing import TYPE_CHECKING, Callable, Iterator

from block_secret_files import inventory
from block_secret_files.globs import alternatives, matches_rule

if TYPE_CHECKING:
    from block_secret_files.excerpt import Excerpt
    from block_secret_files.project import Project

_CLASSES = {
    "alnum": "a-zA-Z0-9",
    "alpha": "a-zA-Z",
    "blank": r" \t",
    "digit": "0-9",
    "lower": "a-z",
    "space": r"\s",
    "upper": "A-Z",
}


def compiled(pattern: str, basic: bool = False, flags: int = 0) -> re.Pattern[str] | None:
    """A POSIX or Perl pattern as Python's, or None if it cannot be told."""
    if basic:
        pattern = re.sub(r"\\.|[(){}|+?]", _from_basic, pattern)
    for name, members in _CLASSES.items():
        pattern = pattern.replace(f"[:{name}:]", members)
    if "[:" in pattern:
        return None
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return re.compile(pattern.replace(r"\<", r"\b").replace(r"\>", r"\b"), flags)
    except (re.error, OverflowError):
        return None


def _from_basic(match: re.Match[str]) -> str:
    """In a basic pattern, these are special only after a backslash."""
    text = match[0]
    return f"\\{text}" if len(text) == 1 else text[1] if text[1] in "(){}|+?" else text


def matching(
    excerpt: Excerpt,
    pattern: re.Pattern[str] | None,
    *,
    inverted: bool = False,
    only_matches: bool = False,
    with_context: bool = False,
) -> Excerpt:
    if pattern is None or excerpt.lines is None:
        return excerpt
    lines = [line for line in excerpt.lines if bool(pattern.search(line)) != inverted]
    if with_context and lines:
        return excerpt
    if only_matches:
        lines = [match[0] for line in lines for match in pattern.finditer(line)]
    return excerpt.narrowed(lines)


def aimed_at(project: Project, folder: str, selects: Callable[[str], bool] | None) -> Iterator[str]:
    """The secret files that a search of a folder is aimed at.

    A broad search only passes by them. It may run, and its output is masked.
    """
    home = project.home.replace("\\", "/")
    place = folder.replace("\\", "/")
    is_for_tools = place.startswith(f"{home}/.") and not place.startswith(project.top)
    if selects or is_for_tools:
        yield from filter(selects, inventory.under(project, folder))


def selected_by(globs: list[str], folder: str, project: Project) -> Callable[[str], bool]:
    """ripgrep's globs: the last that matches decides, and they override the ignore files."""
    rules = [(glob[:1] != "!", each) for glob in globs for each in alternatives(glob.lstrip("!"))]

    def selects(path: str) -> bool:
        for is_wanted, rule in reversed(rules):
            if matches_rule(rule, path, folder) or matches_rule(rule, path, project.cwd):
                return is_wanted
        return False

    return selects
