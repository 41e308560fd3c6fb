"""Reads the level, the message and the error from a line of JSON."""

from __future__ import annotations

import json
from typing import Any, NamedTuple

_LEVEL = ("level_name", "level", "levelname", "severity", "lvl", "log.level", "@l")
_MESSAGE = ("msg", "message", "event", "@m", "@mt", "log")
_ERROR = ("err", "error", "exception", "exc_info", "error.message", "@x")
_STACK = ("stack", "stack_trace", "stacktrace", "traceback", "error.stack_trace")
# pino and bunyan
_NUMBERED_LEVELS = {10: "trace", 20: "debug", 30: "info", 40: "warn", 50: "error", 60: "fatal"}


class JsonEntry(NamedTuple):
    headline: str
    error: str
    stack: list[str]


def read_json(line: str) -> JsonEntry | None:
    """None unless the line is an object with a message or an error."""
    if not line.startswith("{"):
        return None
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        return None
    error = _first(fields, _ERROR) or _first(_first(fields, ("context",)), _ERROR)
    message = _text(_first(fields, _MESSAGE)).strip()
    if not message and not error:
        return None
    level = _first(fields, _LEVEL)
    level = _NUMBERED_LEVELS.get(level, level) if isinstance(level, int) else level
    stack = _text(_first(error, _STACK) or _first(fields, _STACK))
    described = _describe(error)
    if not stack and "\n" in described:
        stack, described = described, ""
    if not stack and "\n" in message:
        stack, message = message, message.partition("\n")[0]
    return JsonEntry(f"{_text(level).upper()} {message}".strip(), described, stack.splitlines())


def _describe(error: Any) -> str:
    parts = (_first(error, ("type", "name", "class", "kind")), _first(error, _MESSAGE))
    return ": ".join(_text(part) for part in parts if part) or _text(error).strip()


def _first(fields: Any, keys: tuple[str, ...]) -> Any:
    values = map(fields.get, keys) if isinstance(fields, dict) else ()
    return next(filter(None, values), None)


def _text(value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False)
