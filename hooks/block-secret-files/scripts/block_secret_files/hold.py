"""A failed call's output cannot be masked, so the conversation is held until it is taken out."""

from __future__ import annotations

import time

from block_secret_files import NAME, conversation, responses
from hookkit import places
from hookkit.replies import deny
from hookkit.state import State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hookkit.payloads import Payload, ToolCall
    from hookkit.replies import Reply

RELEASE = "send it anyway"
_LONGEST_CALL_SECONDS = 660
_OPENING = f"{NAME}: a failed call printed "
_WAYS_OUT = (
    "To take it out, use /rewind and restore the conversation to before your last prompt (don't "
    f'choose "Summarize", which sends it), or use /clear. To go on with it, type: {RELEASE}'
)


def begin_if_leaking(event: Payload, failed: list[ToolCall]) -> Reply | None:
    names = _leaked(event, failed)
    if not names:
        return None
    from hookkit.text import listing

    what = f"{_OPENING}{listing(names)}."
    if event.get("agent_id"):
        return deny(f"{what} Its output cannot be masked, so the subagent was stopped unsent.")
    _state(event).write("hold", {"what": what})
    last = {"transcript": event.get("transcript_path"), "time": time.time()}
    State(NAME, "held").write(places.project(event), last)
    return deny(f"{what} Its output cannot be masked. Nothing has been sent. {_WAYS_OUT}")


def inherit(event: Any) -> None:
    """Hold a fork of a held session. It names no parent, so the time of its last answer tells."""
    last = State(NAME, "held").read(places.project(event))
    what, is_live = _in_transcript(str(last.get("transcript")))
    answered = time.time() - event.get("seconds_since_last_response", 0)
    if is_live and -5 < last["time"] - answered < _LONGEST_CALL_SECONDS:
        _state(event).write("hold", {"what": what})


def keep(event: Payload, typed: str) -> Reply | None:
    """Refuse a prompt or a compaction that would send the held output."""
    state = _state(event)
    stored = state.read("hold").get("what")
    recorded, is_live = _in_transcript(str(event.get("transcript_path")))
    if not stored and not is_live:
        return None
    if typed.strip(" \n\"'").lower().startswith(RELEASE) or (recorded and not is_live):
        state.forget("hold")
        return None
    return deny(
        f"{stored or recorded} That output is still in the conversation, and this would send it. "
        f"{_WAYS_OUT}\nIf you have just rewound, send this prompt once more."
    )


def _in_transcript(path: str) -> tuple[str, bool]:
    """The last hold's first sentence, and whether its turn is still in the conversation.

    This finds a hold without our own record too, as when the data folder is read-only.
    """
    for entry, is_live in conversation.since_last_answer(path):
        note = entry.get("attachment")
        message = note.get("message") if isinstance(note, dict) else None
        if isinstance(message, str) and message.startswith(_OPENING):
            return message.partition(" Its output")[0], is_live
    return "", False


def _leaked(event: Payload, failed: list[ToolCall]) -> list[str]:
    from block_secret_files.project import Project
    from block_secret_files.scanner import Scanner

    text = responses.text_of([call.get("tool_response") for call in failed])
    inputs = [call.get("tool_input") for call in failed]
    scanner = Scanner(Project(event), responses.naming(inputs), text)
    return conversation.unsent(event, text, scanner.find_grave(text), responses.text_of(inputs))


def _state(event: Payload) -> State:
    return State(NAME, str(event.get("session_id")))
