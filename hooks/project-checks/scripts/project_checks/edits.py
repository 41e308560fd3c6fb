"""Which files a tool call changed, and what the call tells of their earlier text."""

from __future__ import annotations

import time

from hookkit.system import native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from hookkit.shell import Command, Redirect

_WRITING_WORDS = (">", "tee", "sed", "gsed", "perl")
_SLACK_SECONDS = 30
_MAX_LEVELS_UP = 6


class Edit:
    """before: the earlier text, if the host gave it.

    Otherwise: `is_whole` if Claude wrote all of the file, the text that it `appended`, or the old
    and the new text that it `replaced`.
    """

    def __init__(self, path: str, before: str | None = None, is_whole: bool = False) -> None:
        self.path = path
        self.before = before
        self.is_whole = is_whole
        self.appended: str | None = None
        self.replaced: tuple[str, str] | None = None


def edits_in(event: Mapping[str, Any]) -> list[Edit]:
    tool_input = event.get("tool_input")
    if not isinstance(tool_input, dict):
        return []
    path, command = tool_input.get("file_path"), tool_input.get("command")
    if isinstance(path, str) and path and "\0" not in path:
        return [_file_edit(event, path)]
    if not isinstance(command, str) or tool_input.get("run_in_background"):
        return []
    return _shell_edits(event, command) if any(w in command for w in _WRITING_WORDS) else []


def _file_edit(event: Mapping[str, Any], path: str) -> Edit:
    response = event.get("tool_response")
    response = response if isinstance(response, dict) else {}
    before = "" if response.get("type") == "create" else response.get("originalFile")
    is_whole = event.get("tool_name") == "Write"
    edit = Edit(path, before if isinstance(before, str) else None, is_whole)
    old, new = (event["tool_input"].get(key) for key in ("old_string", "new_string"))
    if isinstance(old, str) and isinstance(new, str):
        edit.replaced = old, new
    return edit


def _shell_edits(event: Mapping[str, Any], command: str) -> list[Edit]:
    """The event names the folder in which the command ended, so a `cd` hides where it began."""
    cwd = event.get("cwd")
    starts = [cwd]
    if isinstance(cwd, str) and ("cd " in command or "pushd " in command):
        from hookkit.places import project

        starts += [project(event), *(cwd + "/.." * n for n in range(1, _MAX_LEVELS_UP))]  # type: ignore[arg-type]
    best: list[Edit] = []
    for start in starts:
        named, expects_more = _named_by({**event, "cwd": start})
        written = [edit for edit in named if _was_just_written(edit.path, event)]
        best = max(best, written, key=len)
        if len(written) == len(named) and not expects_more:
            break
    return best


def _named_by(event: Mapping[str, Any]) -> tuple[list[Edit], bool]:
    """The files that the command would write, and whether a `cd` failed on the way."""
    from hookkit.shell import TooComplex, commands_of

    edits: dict[str, Edit] = {}
    moves = []
    try:
        for command in commands_of(event):
            if command.name in ("cd", "pushd"):
                moves.append(command)
            if command.name in _WRITING_WORDS or any(_to_file(r) for r in command.redirects):
                _note_writes(command, edits)
            if command.name == "mv" and edits:
                _note_move(command, edits)
    except TooComplex:
        return list(edits.values()), False
    return list(edits.values()), any(move.succeeds is False for move in moves)


def _to_file(redirect: Redirect) -> bool:
    return redirect.writes and not redirect.target.startswith("/dev/")


def _note_writes(command: Command, edits: dict[str, Edit]) -> None:
    from hookkit.shell.writes import APPENDS, REPLACES, writes

    for write in writes(command):
        so_far = edits[write.path].appended if write.path in edits else ""
        edit = edits.setdefault(write.path, Edit(write.path))
        edit.is_whole |= write.how == REPLACES
        if write.how == APPENDS and so_far is not None and write.text is not None:
            edit.appended = so_far + write.text
        else:
            edit.appended = None


def _note_move(command: Command, edits: dict[str, Edit]) -> None:
    """`sed ... a > tmp && mv tmp a` is an edit in place."""
    from hookkit.shell.arguments import split_arguments
    from hookkit.shell.paths import absolute

    paths = [absolute(word, command.cwd) for word in split_arguments(command.args).operands]
    if len(paths) == 2 and paths[0] in edits and paths[1]:
        edits[paths[1]] = Edit(paths[1])


def _was_just_written(path: str, event: Mapping[str, Any]) -> bool:
    """A branch that was not taken names its files too."""
    took = event.get("duration_ms")
    seconds = took / 1000 if isinstance(took, (int, float)) else 0
    try:
        return native.stat(path).st_mtime >= time.time() - seconds - _SLACK_SECONDS
    except (OSError, ValueError):
        return False
