"""Follows one session through its transcript, and gathers its lessons."""

from __future__ import annotations

import time

from claude_md_maintainer import entries
from claude_md_maintainer.entries import mapping, string
from claude_md_maintainer.lessons import COMMAND, CORRECTION, SEARCH, Lesson
from claude_md_maintainer.signals import outcomes
from claude_md_maintainer.signals.corrections import correction_in, reason_in
from hookkit.system import native
from hookkit.transcript import EntriesAfter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

READING_SECONDS = 1.2
MAX_COMMAND = 2000
MAX_SEARCHES = 2000
MAX_CALLS = 100
REPEATS = 3
# How many commands later a working form is still taken for the answer to a failure.
PATIENCE = 8

# The host writes its transcript in batches, a tenth of a second apart.
_WRITE_LAG = 0.15
_SHELLS = ("Bash", "PowerShell")
_EDITORS = ("Edit", "MultiEdit", "Write", "NotebookEdit")
_SEARCH_HINTS = ("grep ", "rg ", "find ")


class Session:
    def __init__(self, project: str, saved: dict[str, Any]) -> None:
        self.lessons: list[Lesson] = []
        self._project = project
        offset = saved.get("offset")
        self._offset = offset if isinstance(offset, int) else 0
        self._turn = saved.get("turn")
        self._turn_read = self._turn
        self._calls = _rows(saved.get("calls"), str, str)  # id: tool, command or path
        self._failures = _rows(saved.get("failures"), str, int, bool)  # command: cause, age, edited
        self._searches = _rows(saved.get("searches"), int)  # checksum of a pattern: count
        self._masked = {"", *self._failures, *(text for _, text in self._calls.values())}

    def catch_up(self, path: str, turn: object) -> None:
        """Read what is new. After a very quick last step, the host has yet to write some of it."""
        older_calls = set(self._calls)
        end = time.monotonic() + READING_SECONDS
        self._read(path, end)
        unanswered = self._calls.keys() - older_calls
        is_new_turn = turn and turn != self._turn
        if is_new_turn and (self._turn_read != turn or unanswered or _just_written(path)):
            time.sleep(_WRITE_LAG)
            self._read(path, end)
        self._turn = turn

    def saved(self) -> dict[str, Any]:
        calls = list(self._calls.items())[-MAX_CALLS:]
        searches = list(self._searches.items())[-MAX_SEARCHES:]
        return {
            "offset": self._offset,
            "turn": self._turn,
            "calls": {call: [tool, self._mask(text)] for call, (tool, text) in calls},
            "failures": {self._mask(command): row for command, row in self._failures.items()},
            "searches": dict(searches),
        }

    def _mask(self, text: str) -> str:
        if text in self._masked:
            return text
        from hookkit.secrets import mask

        return mask(text, self._project)

    def _read(self, path: str, end: float) -> None:
        new = EntriesAfter(path, self._offset, *entries.MARKERS)
        for entry in new:
            if not entry.get("isSidechain"):
                self._take(entry)
            if time.monotonic() > end:
                break
        self._offset = new.offset

    def _take(self, entry: dict[str, Any]) -> None:
        self._turn_read = entry.get("promptId", self._turn_read)
        for call in entries.blocks(entry, "tool_use"):
            self._on_call(call)
        for result in entries.blocks(entry, "tool_result"):
            self._on_result(result)
        if words := correction_in(entries.typed_text(entry)):
            self.lessons.append(Lesson(CORRECTION, words))

    def _on_call(self, call: dict[str, Any]) -> None:
        given = mapping(call.get("input"))
        text = string(given.get("command") or given.get("pattern") or given.get("file_path"))
        # A background command has not worked yet when its result comes.
        if len(text) > MAX_COMMAND or given.get("run_in_background"):
            text = ""
        self._calls[string(call.get("id"))] = [string(call.get("name")), text]

    def _on_result(self, result: dict[str, Any]) -> None:
        tool, text = self._calls.pop(string(result.get("tool_use_id")), ("", ""))
        if reason := entries.rejection_reason(result):
            # Remarks on a plan are about the task, unless they read as a correction anyway.
            judge = correction_in if tool == "ExitPlanMode" else reason_in
            if words := judge(reason):
                self.lessons.append(Lesson(CORRECTION, words, text))
        elif tool in _EDITORS:
            self._on_edit()
        elif tool in ("Grep", "Glob") and text:
            self._on_search(text)
        elif tool in _SHELLS and text:
            outcome = outcomes.outcome(entries.result_text(result), bool(result.get("is_error")))
            self._on_command(tool, text, outcome)

    def _on_edit(self) -> None:
        for row in self._failures.values():
            row[2] = True

    def _on_search(self, pattern: str) -> None:
        from binascii import crc32

        key = str(crc32(pattern.encode("utf-8", "replace")))
        count = self._searches.pop(key, [0])[0] + 1
        self._searches[key] = [count]
        if count == REPEATS:
            self.lessons.append(Lesson(SEARCH, pattern, str(count)))

    def _on_command(self, tool: str, command: str, outcome: str) -> None:
        if any(hint in command for hint in _SEARCH_HINTS):
            from claude_md_maintainer.signals.searches import patterns_in

            for pattern in patterns_in(tool, command):
                self._on_search(pattern)
        if outcome == outcomes.WORKED and self._failures:
            self._on_success(tool, command)
        for failed, row in list(self._failures.items()):
            row[1] += 1
            if row[1] >= PATIENCE:
                del self._failures[failed]
        if outcome not in (outcomes.WORKED, outcomes.NO_LESSON):
            self._failures[command] = [outcome, 0, False]

    def _on_success(self, tool: str, command: str) -> None:
        from claude_md_maintainer.signals.invocation import invocation
        from claude_md_maintainer.signals.retries import is_fix

        after = invocation(tool, command)
        if after.changes_things:
            self._on_edit()
        answered = []
        for failed, (cause, _, edited) in list(self._failures.items()):
            before = invocation(tool, failed)
            if is_fix(before, after, cause, edited):
                answered.append(failed)
            elif before.words == after.words:
                del self._failures[failed]
        if answered:
            self.lessons.append(Lesson(COMMAND, command, answered[0]))
        for failed in answered:
            del self._failures[failed]


def _just_written(path: str) -> bool:
    return abs(time.time() - native.stat(path).st_mtime) < _WRITE_LAG


def _rows(saved: object, *types: type) -> dict[str, list[Any]]:
    """The saved rows that still have their shape."""
    return {
        key: row
        for key, row in mapping(saved).items()
        if isinstance(row, list) and tuple(map(type, row)) == types
    }
