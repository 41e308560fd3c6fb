"""Reads a rule's `should_match` and `should_not_match`, and tries a rule on made-up values."""

from __future__ import annotations

import os
import re
from typing import TYPE_CHECKING, Any, Iterator, NamedTuple, Sequence

from hook_rules.matching import Matcher
from hook_rules.reading import frontmatter, values
from hook_rules.reading.frontmatter import Entry, Line
from hook_rules.reading.rule_file import RuleFile
from hook_rules.subject import (
    NEW_TEXT_FIELDS,
    OLD_TEXT_FIELDS,
    PATH_FIELDS,
    Subject,
    kind_of_tool,
    kinds_of,
    main_field,
)

if TYPE_CHECKING:
    from hook_rules.model import Rule

_LISTED = re.compile(r"""\"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|[^,\s][^,]*""")
_FILE_IN_FOLDER = re.compile(r"(?:[\w.-]+/)+[\w.-]*\.\w+")
_TOOLS = {"bash": "Bash", "file": "Edit", "read": "Read"}
_EVENTS = {"stop": "Stop", "prompt": "UserPromptSubmit"}
_SAME_FIELD = {
    "run": "command",
    "reason": "last_assistant_message",
    "user_prompt": "prompt",
    **dict.fromkeys(NEW_TEXT_FIELDS, "content"),
    **dict.fromkeys(OLD_TEXT_FIELDS, "old_string"),
}


class Example(NamedTuple):
    line: int
    should_match: bool
    fields: dict[str, str]


def examples(file: RuleFile) -> Iterator[Example]:
    for key in ("should_match", "should_not_match"):
        for item in _items(file.keys[key]) if key in file.keys else []:
            yield Example(item[0].number, key == "should_match", _fields(item, file.rule))


def everywhere(rule: Rule, text: str) -> dict[str, str]:
    """The same text for every field that the rule tests."""
    return {condition["field"]: text for condition in rule["conditions"]}


def fires(rule: Rule, fields: dict[str, str], project: str) -> bool | None:
    """Whether the rule fires on any of its events with these fields. None if it was cut off."""
    for kind in kinds_of(rule):
        matcher = Matcher(_MadeUp(kind, rule, fields, project))
        if matcher.fires(rule):
            return True
        if matcher.undecided:
            return None
    return False


def _items(entry: Entry) -> list[list[Line]]:
    if not entry.rest or entry.rest.startswith("#"):
        return frontmatter.items(entry)
    if entry.rest.startswith("[") and entry.rest.endswith("]"):
        return [[Line(entry.line, 0, text.strip())] for text in _LISTED.findall(entry.rest[1:-1])]
    return [[Line(entry.line, 0, entry.rest), *entry.below]]


def _fields(item: list[Line], rule: Rule) -> dict[str, str]:
    entries, _ = frontmatter.entries(item)
    known = {"tool_name", "file_path", *everywhere(rule, ""), *_SAME_FIELD, *_SAME_FIELD.values()}
    if entries and entries[0].line == item[0].number and entries[0].key in known:
        return {entry.key: values.readings(entry)[0] for entry in entries}
    text = values.readings(Entry("", 0, item[0].text, item[1:]))[0]
    fields = everywhere(rule, text)
    # Taken as the text written, it would pass for a rule that never looks at that path.
    is_path = "" in fields and kinds_of(rule) == ["file"] and _FILE_IN_FOLDER.fullmatch(text)
    return {"file_path": text} if is_path else fields


def _whole(path: str, root: str) -> str:
    return os.path.join(root, os.path.expanduser(path))


class _MadeUp(Subject):
    def __init__(self, kind: str, rule: Rule, fields: dict[str, str], project: str) -> None:
        named = [tool for tool in rule["tools"] if kind_of_tool(tool) == kind]
        tool = fields.get("tool_name") or next(iter(named), _TOOLS.get(kind, "Tool"))
        event: dict[str, Any] = {"hook_event_name": _EVENTS.get(kind, "PreToolUse")}
        given: dict[str, str] = {}
        event.update(tool_name=tool.rstrip("*"), tool_input=given)
        super().__init__(event, project, rule["root"])
        for field, text in fields.items():
            name = field or main_field(rule, self.kind)
            is_path = name in PATH_FIELDS
            given[_SAME_FIELD.get(name, name)] = (
                _whole(text, rule["root"] or project) if is_path else text
            )
        if "" in fields and self.kind == "file":
            given.setdefault("file_path", fields[""])
        self.event = {**given, **self.event, "cwd": project}

    def transcript(self, holding: Sequence[str] = ("",)) -> str:
        return str(self.event.get("transcript", ""))
