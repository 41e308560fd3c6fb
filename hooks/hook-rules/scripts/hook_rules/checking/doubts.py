"""Spots rules that may be right as written, but often mean something else."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Iterator

from hook_rules.reading.rule_file import FIELDS, misspelt
from hook_rules.regexes import is_only_a_name, starts_with_dot
from hook_rules.subject import NEW_TEXT_FIELDS, OLD_TEXT_FIELDS, TOOL_KINDS, kinds_of

if TYPE_CHECKING:
    from hook_rules.model import Condition, Rule

_TOOLS = [*TOOL_KINDS, "Agent", "Task", "Skill", "WebFetch", "WebSearch"]
_ANY_FIELD = ["tool_name", "transcript", *(name for names in FIELDS.values() for name in names)]
_A_LIST = {r"""^\[(["']).+\1\]$""": "this is no list. For one, give each item a line with `- `."}
_IN_PLAIN_TEXT = {
    **_A_LIST,
    r"\\[sdwb.]|\.[*+]|\w\|\w|^\*\.|\*\*/": (
        "this operator takes plain text. For a regular expression, use `regex_match`."
    ),
}
_IN_A_REGEX = {
    **_A_LIST,
    r"(?<!\\)\\\\[sdw][+*]": r"outside double quotes, `\\` is a backslash. Is `\` meant?",
    r"^/[^/]*(?:\\[sb(]|\^| )[^/]*/[gims]*$": (
        "the slashes are searched for too. If they only enclose the pattern, remove them."
    ),
    r"\w ?\| \w": r"`|` means or, and a space beside it counts. For a pipe, write `\|`.",
}
_IN_A_FILES_TEXT = {
    r"^(?!\(\?\w*m).*(?:(?<![\\[])\^|(?<!\\)\$(?:$|[|)]))": (
        "`^` and `$` are the ends of the whole text. For those of each line, start the pattern "
        r"with `(?m)`. If the whole text is meant, write `\A` and `\Z`."
    ),
}
_PATH_SIGNS = re.compile(r"(?:[\w.*+?^$|()/\[\]-]|\\[./dw])+")
_EXTENSION = r"\\\.(?:[\w?\[\]]+|\([\w|?]+\))\)?"


def doubts(rule: Rule) -> Iterator[str]:
    for tool in rule["tools"]:
        if near := misspelt(tool.rstrip("*"), _TOOLS):
            yield f"`tool_matcher` takes exact names. Is `{near}` meant by `{tool}`?"
        elif tool.startswith("mcp__") and tool.count("__") == 1 and tool[-1] != "*":
            yield f"`{tool}` names no tool. For all of that server's, write `{tool}__*`."
    kinds = kinds_of(rule)
    for condition in rule["conditions"]:
        found = [doubt for text in condition["patterns"] for doubt in _in(text, condition, kinds)]
        if "other" in kinds and (near := misspelt(condition["field"], _ANY_FIELD)):
            found.append(f"only a tool with an input of that name has this field. Is it `{near}`?")
        yield from (f"line {condition['line']}: {doubt}" for doubt in dict.fromkeys(found))


def _in(pattern: str, condition: Condition, kinds: list[str]) -> Iterator[str]:
    field, is_regex = condition["field"], condition["test"] == "regex_match"
    signs = _IN_A_REGEX if is_regex else _IN_PLAIN_TEXT
    on_text = field in (*NEW_TEXT_FIELDS, *OLD_TEXT_FIELDS)
    if not field and kinds == ["file"] and not is_only_a_name(pattern):
        doubt = _as_a_path(pattern)
        on_text = not doubt
        if doubt:
            yield f"{doubt}. To choose, write a condition on `file_path` or `new_text`."
    if is_regex and on_text:
        signs = {**signs, **_IN_A_FILES_TEXT}
    yield from (doubt for sign, doubt in signs.items() if re.search(sign, pattern))


def _as_a_path(pattern: str) -> str | None:
    if not _PATH_SIGNS.fullmatch(pattern):
        return None
    dotted = starts_with_dot(pattern)
    if not dotted and re.search(rf"/(?![^|]*{_EXTENSION}(?:[$|]|$))", pattern):
        return "a folder is looked for in the text written, not in the path"
    if dotted or re.search(rf"{_EXTENSION}\$", pattern):
        return "this is tried both on the text written and on the file's name"
    return None
