"""Reads one rule file, and says what is wrong with it."""

from __future__ import annotations

import os
import re
from typing import TYPE_CHECKING

from hook_rules import subject
from hook_rules.reading import conditions, frontmatter, values
from hook_rules.reading.conditions import unknown
from hook_rules.reading.frontmatter import Entry, Malformed
from hookkit import files
from hookkit.text import closest, one_line, printable

if TYPE_CHECKING:
    from hook_rules.model import Condition, Rule

MAX_BYTES = 200_000
EVENTS = ["bash", "file", "read", "stop", "prompt", "all"]
_ACTIONS = ["warn", "ask", "block"]
KEYS = ["enabled", "event", "action", "pattern", "conditions", "tool_matcher"]
FIELDS = {
    "bash": ["command", "run", "description", "timeout", "run_in_background"],
    "file": [*subject.PATH_FIELDS, *subject.NEW_TEXT_FIELDS, *subject.OLD_TEXT_FIELDS],
    "read": [*subject.PATH_FIELDS, "pattern", "glob", "type", "output_mode", "offset", "limit"],
    "stop": ["last_assistant_message", "reason"],
    "prompt": ["user_prompt", "prompt"],
}
_RARE_FIELDS = [
    *("tool_name", "tool_input", "transcript", "dangerouslyDisableSandbox", "replace_all"),
    *("edits", "cell_id", "cell_type", "edit_mode", "pages", "head_limit", "multiline"),
]
_WORDS_FOR_TEXT = ("content", "message", "text", "response")


class RuleFile:
    """A file with problems is still `usable` if what it means is clear."""

    def __init__(self, path: str, root: str = "") -> None:
        self.rule: Rule = {
            "path": path,
            "root": root,
            "name": one_line(
                re.sub(r"(?i)^hookify\.|(\.local)?\.md$", "", os.path.basename(path)), 80
            ),
            "events": ["all"],
            "action": "warn",
            "tools": [],
            "conditions": [],
            "message": "",
        }
        self.keys: dict[str, Entry] = {}
        self.problems: list[str] = []
        self.enabled = True
        self.usable = True
        try:
            self._read(self._text())
        except Malformed as problem:
            self.usable = False
            self._complain(problem.line, str(problem), " Until then the rule is skipped.")

    def _complain(self, line: int, problem: str, outcome: str = "") -> None:
        end = "" if problem.endswith("?") else "."
        self.problems.append(f"{one_line(self.rule['path'], 500)}:{line}: {problem}{end}{outcome}")

    def _text(self) -> str:
        try:
            content = files.read_start(self.rule["path"], MAX_BYTES + 1)
        except OSError as error:
            raise Malformed(1, f"cannot be read ({error.strerror}). Fix or remove it") from None
        if len(content) > MAX_BYTES:
            raise Malformed(1, f"the file is over {MAX_BYTES:,} bytes. Shorten it")
        text = content.decode("utf-8-sig", "replace")
        if "\0" in text:
            raise Malformed(1, "the file is not UTF-8. Save it as UTF-8")
        if "\ufffd" in text and "\ufffd".encode() not in content:
            line = text.count("\n", 0, text.index("\ufffd")) + 1
            self._complain(line, "some characters are not UTF-8. Save the file as UTF-8")
        return text

    def _read(self, text: str) -> None:
        lines, message = frontmatter.split(text)
        entries, stray = frontmatter.entries(lines)
        self.keys = {entry.key: entry for entry in entries}
        rule = self.rule
        rule["name"] = one_line(self._word("name"), 80) or rule["name"]
        rule["message"] = printable(message or self._word("message"))
        self.enabled = self._word("enabled").lower() not in ("false", "no", "off", "0")
        for line in stray[:1]:
            self._complain(line.number, "this line is ignored. Write it as `key: value`")
        self._check_keys(entries)
        rule["action"] = self._action()
        rule["events"] = self._events()
        rule["tools"] = self._tools()
        if not subject.kinds_of(rule):
            problem = "none of these tools has the rule's event. Use `event: all`"
            raise Malformed(self.keys["tool_matcher"].line, problem)
        rule["conditions"] = self._conditions()
        for condition in rule["conditions"]:
            self._settle_field(condition)

    def _word(self, key: str) -> str:
        return values.word(self.keys[key]) if key in self.keys else ""

    def _check_keys(self, entries: list[Entry]) -> None:
        for entry in entries[:100]:
            if entry.key in KEYS and self.keys[entry.key] is not entry:
                self._complain(entry.line, f"a later `{entry.key}` replaces this one. Keep one")
            near = misspelt(entry.key, KEYS)
            if near and near not in self.keys:
                problem = unknown("a key", entry.key, [near])
                if near in ("pattern", "conditions"):
                    raise Malformed(entry.line, problem)
                self._complain(entry.line, problem)

    def _action(self) -> str:
        action = self._word("action").lower()
        if action in _ACTIONS:
            return action
        if action in ("deny", "reject", "error") or closest(action[:50], ["block", "ask"]):
            problem = unknown("an action", action, _ACTIONS)
            self._complain(self.keys["action"].line, problem, " Until then the rule only warns.")
        return "warn"

    def _events(self) -> list[str]:
        written = values.words(self.keys["event"]) if "event" in self.keys else []
        for event in written:
            if event.lower() not in EVENTS:
                raise Malformed(self.keys["event"].line, unknown("an event", event, EVENTS))
        return [event.lower() for event in written] or ["all"]

    def _tools(self) -> list[str]:
        entry = self.keys.get("tool_matcher")
        tools = [tool.replace(".*", "*") for tool in values.words(entry)] if entry else []
        if entry is None or not tools or "*" in tools:
            return []
        if not all(re.fullmatch(r"[\w.-]+\*?", tool) for tool in tools):
            raise Malformed(
                entry.line, "`tool_matcher` takes names, such as `Edit|Write` or `mcp__github__*`"
            )
        return tools

    def _conditions(self) -> list[Condition]:
        if "conditions" in self.keys and (listed := conditions.listed(self.keys["conditions"])):
            return listed
        if "pattern" in self.keys and values.readings(self.keys["pattern"])[0]:
            field = "file_path" if subject.kinds_of(self.rule) == ["read"] else ""
            return [conditions.shorthand(self.keys["pattern"], field)]
        if set(self.rule["events"]) <= {"stop", "prompt"}:
            return []
        line = self.keys["event"].line if "event" in self.keys else 1
        problem = "with no `pattern` or `conditions` the rule never fires"
        raise Malformed(line, f"{problem}. Add one; `pattern: .*` matches everything")

    def _settle_field(self, condition: Condition) -> None:
        events, field = subject.kinds_of(self.rule), condition["field"]
        if field.lower() in {"tool_name", "transcript"}.union(*FIELDS.values()):
            field = condition["field"] = field.lower()
        if not field or field in _RARE_FIELDS or "other" in events:
            return
        known = [name for event in events for name in FIELDS[event]]
        if field in _WORDS_FOR_TEXT and set(events) <= {"stop", "prompt"}:
            condition["field"] = ""
        elif field not in known:
            # The rule stays, since a newer Claude Code may send the field.
            problem = unknown(f"a field of `{'|'.join(events)}`", field, known)
            self._complain(condition["line"], problem, " Without it the rule cannot fire.")


def misspelt(word: str, known: list[str]) -> str | None:
    """Other words are allowed too, so only one that is very near a known word counts."""
    near = closest(word[:50], known)
    if not near or word in known:
        return None
    one, other = near.lower(), word.lower()
    close = abs(len(one) - len(other)) <= 1 and len(set(one) ^ set(other)) <= 2
    return near if close and one[0] == other[0] else None
