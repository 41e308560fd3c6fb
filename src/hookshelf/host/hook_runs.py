"""Reading what hooks did from Claude Code's event stream or from its transcript."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

BLOCKING_EXIT = 2
SPEAKER = re.compile(r"^\S+ says: ", re.MULTILINE)


@dataclass(frozen=True)
class HookRun:
    """One run of one hook. `name` is the event and what it matched, as in PreToolUse:Bash."""

    name: str
    decision: str = ""
    reason: str = ""
    for_claude: Sequence[str] = ()
    error: str = ""

    @property
    def event(self) -> str:
        return self.name.partition(":")[0]


@dataclass(frozen=True)
class HookLog:
    runs: list[HookRun]
    messages: list[str]
    refused_calls: set[str]


def read_stream(events: list[dict[str, Any]]) -> HookLog:
    calls = (call for event in events for call in event.get("tool_result_meta", []))
    return HookLog(
        [run for event in events for run in _runs_in_stream(event)],
        [message for event in events for message in _messages_in_stream(event)],
        {call["id"] for call in calls if call.get("refused_by") == "hook"},
    )


def read_transcript(entries: list[dict[str, Any]]) -> HookLog:
    refusal = {"decision": "reject", "source": "hook"}.items()
    refused = (each for each in entries if refusal <= each.get("permissionDecision", {}).items())
    return HookLog(
        [run for entry in entries for run in _runs_in_transcript(entry)],
        [message for entry in entries for message in _messages_in_transcript(entry)],
        {entry["message"]["content"][0]["tool_use_id"] for entry in refused},
    )


def _runs_in_stream(event: dict[str, Any]) -> Iterator[HookRun]:
    if event.get("subtype") != "hook_response":
        return
    name, stderr = event["hook_name"], event["stderr"].strip()
    if event.get("exit_code") == BLOCKING_EXIT:
        yield _decided(name, "block", stderr)
    elif event["outcome"] == "success":
        yield _answered(name, event["stdout"])
    else:
        yield HookRun(name, error=stderr or event["output"].strip() or event["outcome"])


def _messages_in_stream(event: dict[str, Any]) -> Iterator[str]:
    if event.get("subtype") == "informational":
        yield SPEAKER.sub("", event["content"])
    # A terminal shows the next two, but the stream has no notice for them.
    elif event.get("hook_name") == "PostToolBatch":
        yield from (run.reason for run in _runs_in_stream(event) if run.decision == "block")
    elif event.get("hook_name") == "SessionStart:startup":
        yield from filter(None, [_reply(event.get("stdout", "")).get("systemMessage")])


def _runs_in_transcript(entry: dict[str, Any]) -> Iterator[HookRun]:
    note = entry.get("attachment", {})
    match note.get("type"):
        case "hook_success":
            yield HookRun(note["hookName"], for_claude=[note["content"]] if note["content"] else [])
        case "hook_additional_context":
            yield HookRun(note["hookName"], for_claude=note["content"])
        case "hook_blocking_error":
            yield _decided(note["hookName"], "block", note["blockingError"]["blockingError"])
        case "hook_non_blocking_error" | "hook_error_during_execution" | "hook_cancelled":
            error = note.get("stderr") or note.get("content") or note["type"]
            yield HookRun(note["hookName"], error=error)


def _messages_in_transcript(entry: dict[str, Any]) -> Iterator[str]:
    if entry.get("subtype") == "informational":
        yield entry["content"]
    elif entry.get("attachment", {}).get("type") == "hook_system_message":
        yield entry["attachment"]["content"]
    elif entry.get("attachment", {}).get("type") == "hook_stopped_continuation":
        yield entry["attachment"]["message"]


def _reply(stdout: str) -> dict[str, Any]:
    try:
        reply = json.loads(stdout)
    except ValueError:
        return {}
    return reply if isinstance(reply, dict) else {}


def _answered(name: str, stdout: str) -> HookRun:
    reply = _reply(stdout)
    if not reply:
        is_read = name.startswith(("SessionStart", "UserPromptSubmit"))
        return _decided(name, "", "", stdout if is_read else "")
    specific = reply.get("hookSpecificOutput", {})
    return _decided(
        name,
        specific.get("permissionDecision") or reply.get("decision", ""),
        specific.get("permissionDecisionReason") or reply.get("reason", ""),
        specific.get("additionalContext", ""),
    )


def _decided(name: str, decision: str, reason: str, context: str = "") -> HookRun:
    # Before a tool call, the reason reaches Claude as the tool's result.
    said = [context] if name.startswith("PreToolUse") else [reason, context]
    return HookRun(name, decision, reason, [text.strip() for text in said if text.strip()])
