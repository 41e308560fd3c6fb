"""What a rule is tried on: the kind of an event, and the text of each of its fields."""

from __future__ import annotations

from hookkit import fastjson, places

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Mapping, Sequence

    from hook_rules.model import Rule

TOOL_KINDS = {
    **dict.fromkeys(("Bash", "PowerShell", "Monitor"), "bash"),
    **dict.fromkeys(("Edit", "Write", "MultiEdit", "NotebookEdit", "Update"), "file"),
    **dict.fromkeys(("Read", "Glob", "Grep", "LS"), "read"),
}
PATH_FIELDS = ("file_path", "notebook_path", "path")
NEW_TEXT_FIELDS = ("new_text", "content", "new_string", "new_source")
OLD_TEXT_FIELDS = ("old_text", "old_string")
MAIN_FIELDS = {
    "bash": "command",
    "file": "new_text",
    "read": "file_path",
    "stop": "last_assistant_message",
    "prompt": "user_prompt",
    "other": "content",
}
_EVENT_KINDS = {"Stop": "stop", "UserPromptSubmit": "prompt"}
_PAYLOAD_KEYS = {
    "stop": dict.fromkeys(("last_assistant_message", "reason"), "last_assistant_message"),
    "prompt": dict.fromkeys(("user_prompt", "prompt"), "prompt"),
}
_PATH_GLOBS = {"Glob": "pattern", "Grep": "glob"}


def kind_of_tool(name: str) -> str:
    return TOOL_KINDS.get(name.rstrip("*"), "other")


def covers(rule: Rule, kind: str) -> bool:
    # hookify has no event for the last two kinds, so its users name those tools under any event.
    named = bool(rule["tools"]) and kind in ("read", "other")
    return kind in rule["events"] or "all" in rule["events"] or named


def kinds_of(rule: Rule) -> list[str]:
    """The kinds of event that the rule can meet."""
    named = [kind_of_tool(tool) for tool in rule["tools"]]
    return [kind for kind in dict.fromkeys(named or MAIN_FIELDS) if covers(rule, kind)]


def main_field(rule: Rule, kind: str) -> str:
    """What `pattern` tests. Only a rule that names a tool searches all of its input."""
    return "tool_input" if kind == "other" and rule["tools"] else MAIN_FIELDS[kind]


class Subject:
    """`kind` is a rule's event, or "other" for a tool that only `all` covers."""

    def __init__(self, event: Mapping[str, Any], project: str, root: str) -> None:
        self.event = event
        self._project = project
        self._root = root
        self._tool = str(event.get("tool_name", ""))
        self.kind = _EVENT_KINDS.get(event["hook_event_name"]) or kind_of_tool(self._tool)
        tool_input = event.get("tool_input")
        self._input: dict[str, Any] = tool_input if isinstance(tool_input, dict) else {}

    def transcript(self, holding: Sequence[str] = ("",)) -> str:
        from hook_rules.conversation import conversation

        return conversation(str(self.event.get("transcript_path")), holding)

    def texts(self, field: str) -> list[str]:
        """Each spelling of the field's value. There is none if the event has no such field."""
        field = field or MAIN_FIELDS[self.kind]
        if field == "transcript":
            return [self.transcript()]
        if self.kind in _PAYLOAD_KEYS:
            key = _PAYLOAD_KEYS[self.kind].get(field)
            return [str(self.event.get(key) or "")] if key else []
        if field == "tool_name":
            return ["Agent", "Task"] if self._tool in ("Agent", "Task") else [self._tool]
        if field == "tool_input":
            return _values(self._input) or [""]
        if field in PATH_FIELDS:
            return [text for path in self._paths(field) for text in self._path_spellings(path)]
        if self.kind == "file" and field in NEW_TEXT_FIELDS:
            return [self._new_text()]
        if self.kind == "file" and field in OLD_TEXT_FIELDS and "edits" not in self._input:
            return [_first_text(self._input, OLD_TEXT_FIELDS)]
        return _spellings(self._input.get(field))

    def _paths(self, field: str) -> list[str]:
        keys = [*PATH_FIELDS] if self.kind in ("file", "read") else [field]
        if field == "file_path" and self._tool in _PATH_GLOBS:
            keys.append(_PATH_GLOBS[self._tool])
        return [text for key in keys for text in _spellings(self._input.get(key))]

    def _path_spellings(self, path: str) -> list[str]:
        """As given, with forward slashes, and last from the root. The user's rules have several."""
        slashed = path.replace("\\", "/")
        if "/." in slashed and ("/../" in slashed or "/./" in slashed):
            import posixpath

            path = slashed = posixpath.normpath(slashed)
        spellings = [path, slashed]
        for folder in [self._root] if self._root else places.up_to_repository(self._project):
            root = folder.replace("\\", "/").rstrip("/") + "/"
            start = slashed[: len(root)]
            if start == root or (root[1:2] == ":" and start.lower() == root.lower()):
                spellings.append(slashed[len(root) :])
        return list(dict.fromkeys(spellings))

    def _new_text(self) -> str:
        edits = self._input.get("edits")
        changes = edits if isinstance(edits, list) else [self._input]
        return " ".join(_first_text(c, NEW_TEXT_FIELDS) for c in changes if isinstance(c, dict))


def _first_text(values: Mapping[str, Any], keys: tuple[str, ...]) -> str:
    return next((str(values[key]) for key in keys if values.get(key)), "")


def _values(value: object) -> list[str]:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return [text for item in value for text in _values(item)]
    return _spellings(value)


def _spellings(value: object) -> list[str]:
    if value is None:
        return []
    # hookify's rules were written against Python's spelling, such as `True`.
    return [value] if isinstance(value, str) else [fastjson.dumps(value), str(value)]
