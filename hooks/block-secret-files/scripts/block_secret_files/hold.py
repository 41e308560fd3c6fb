"""A failed call's output cannot be masked, so the conversation is held until it is taken out."""

from __future__ import annotations

from block_secret_files import NAME, conversation, responses
from hookkit.replies import deny
from hookkit.state import State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.payloads import Payload, ToolCall
    from hookkit.replies import Reply

RELEASE = "send it anyway"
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
    return deny(f"{what} Its output cannot be masked. Nothing has been sent. {_WAYS_OUT}")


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

    This finds a hold without our own record too, as in a session forked from the held one.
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
    # Failing tests print tokens and URLs that they made up. A real one is in a secret file too.
    formats = [
        (start, end, name)
        for start, end, name in scanner.find_formats(text)
        if name != "jwt" and (name != "url-password" or end - start >= 12)
    ]
    spans = [*scanner.known.find(text), *formats]
    return conversation.unsent(event, text, spans, responses.text_of(inputs))


def _state(event: Payload) -> State:
    return State(NAME, str(event.get("session_id")))
