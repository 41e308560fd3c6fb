"""Reads the level, the message and the error from a line of JSON."""

from __future__ import annotations

import json
from typing import Any, NamedTuple

_LEVEL = ("level_name", "level", "levelname", "loglevel", "severity", "lvl", "log.level", "@l")
_MESSAGE = ("msg", "message", "event", "@m", "@mt", "messagetemplate", "errormessage", "log")
_ERROR = ("err", "error", "exception", "exc_info", "thrown", "error.message", "@x")
_STACK = ("stack", "stack_trace", "stacktrace", "traceback", "error.stack_trace")
# Objects whose fields count as the line's own.
_NESTED = ("context", "fields", "record", "attr", "extra", "log")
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
        fields = _flattened(json.loads(line))
    except (ValueError, RecursionError):
        return None
    error = _first(fields, _ERROR)
    message = _text(_first(fields, _MESSAGE)).strip()
    if not message and not error:
        return None
    level = _first(fields, _LEVEL)
    level = _NUMBERED_LEVELS.get(level, level) if isinstance(level, int) else level
    level = _first(level, ("name",)) or level
    frames = _first(error, _STACK) or _first(fields, _STACK)
    stack = "\n".join(map(_text, frames if isinstance(frames, list) else [frames]))
    described = _describe(error)
    if not stack and "\n" in described:
        stack, described = described, ""
    if not stack and "\n" in message:
        stack, message = message, message.partition("\n")[0]
    return JsonEntry(f"{_text(level).upper()} {message}".strip(), described, stack.splitlines())


def _flattened(fields: dict[str, Any]) -> dict[str, Any]:
    layers = [layer for layer in (*map(fields.get, _NESTED), fields) if isinstance(layer, dict)]
    return {key.lower(): value for layer in layers for key, value in layer.items()}


def _describe(error: Any) -> str:
    parts = (_first(error, ("type", "name", "class", "kind")), _first(error, (*_MESSAGE, "value")))
    return ": ".join(_text(part) for part in parts if part) or _text(error).strip()


def _first(fields: Any, keys: tuple[str, ...]) -> Any:
    values = map(fields.get, keys) if isinstance(fields, dict) else ()
    return next(filter(None, values), None)


def _text(value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False)
