"""The files that Claude Code follows. When one changes, it sends the new lines past every hook."""

from __future__ import annotations

from block_secret_files import NAME
from block_secret_files.responses import EDITORS
from hookkit.state import State
from hookkit.system import native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterable, Iterator, Sequence

    from hookkit.payloads import Payload, ToolCall

MAX_FILES = 2000
# Claude Code takes these commands for a reading of the whole file.
_READERS = ("cat", "nl", "bat", "batcat", "grep", "egrep", "fgrep", "rg", "sed")


def changed_files(event: Payload, calls: Sequence[ToolCall] = ()) -> list[str]:
    """Those that have changed since Claude last saw them. The calls' own files join the list."""
    state = _state(event)
    stamps = state.read("watched")
    edited = {path for call in calls for path in _edited(call)}
    seen = {path: _stamp(path) for path in edited}
    for path in (path for call in calls for path in _printed(call, event["cwd"])):
        if path not in stamps:
            seen[path] = _stamp(path)
    seen = {path: stamp for path, stamp in seen.items() if stamp and stamp != stamps.get(path)}
    if seen:
        stamps = dict(list({**stamps, **seen}.items())[-MAX_FILES:])
        state.write("watched", stamps)
    changed = [path for path, stamp in stamps.items() if _stamp(path) not in (stamp, "")]
    return changed + [
        path for call in calls for path in _edited(call) if _was_overtaken(call, path)
    ]


def accept(event: Payload, paths: Iterable[str]) -> None:
    """These changes have been dealt with."""
    state = _state(event)
    state.write("watched", {**state.read("watched"), **{path: _stamp(path) for path in paths}})


def mark_changed(event: Payload, paths: Iterable[str]) -> None:
    state = _state(event)
    state.write("watched", {**state.read("watched"), **dict.fromkeys(paths, "changed")})


def _state(event: Payload) -> State:
    return State(NAME, f"{event.get('session_id')}{event.get('agent_id', '')}")


def _stamp(path: str) -> str:
    try:
        status = native.stat(path)
    except (OSError, ValueError):
        return ""
    return f"{status.st_mtime_ns} {status.st_size}" if status.st_mode & 0o100000 else ""


def _was_overtaken(call: ToolCall, path: str) -> bool:
    """Whether a later call of the batch, or a hook, has already changed what a Write put there."""
    content = call["tool_input"].get("content")
    if not isinstance(content, str):
        return False
    return _stamp(path).partition(" ")[2] not in ("", str(len(content.encode("utf-8", "replace"))))


def _edited(call: ToolCall) -> Iterator[str]:
    given: Any = call.get("tool_input")
    if call.get("tool_name") in EDITORS and isinstance(given, dict):
        path = given.get("file_path") or given.get("notebook_path")
        if isinstance(path, str) and not _was_refused(call):
            yield path


def _printed(call: ToolCall, cwd: str) -> Iterator[str]:
    given: Any = call.get("tool_input")
    text = given.get("command") if isinstance(given, dict) else None
    # It does not follow a command whose output is piped on or redirected.
    if not isinstance(text, str) or len(text) > 10_000 or _was_refused(call):
        return
    parts = text.replace("&&", ";").replace("\n", ";").split(";")
    if any(
        part.split()[:1] and part.split()[0] in _READERS and " | " not in part for part in parts
    ):
        quoted = [*text.split('"')[1::2], *text.split("'")[1::2]]
        for word in [*text.replace(";", " ").split(), *quoted][:200]:
            yield _absolute(word, cwd)


def _absolute(word: str, cwd: str) -> str:
    if word.startswith("~/"):
        from hookkit.places import home

        return home() + word[1:]
    return word if word.startswith("/") or word[1:2] == ":" else f"{cwd}/{word}"


def _was_refused(call: ToolCall) -> bool:
    response = call.get("tool_response")
    return isinstance(response, str) and (
        response.startswith("<tool_use_error>") or f"{NAME}: " in response[:200]
    )
