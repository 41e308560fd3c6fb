"""What a transcript's entries hold: typed text, tool calls and their results."""

from __future__ import annotations

from hookkit.transcript import is_notification

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Only a line that holds one of these can matter.
MARKERS = (b'"user"', b'"tool_use"', b'"queued_command"')

_NOT_TYPED = ("isMeta", "isCompactSummary", "isSidechain", "isVisibleInTranscriptOnly")
_HOST_TEXT = (
    "<command-",
    "<local-command-",
    "<bash-",
    "<ide_",
    "[Request interrupted",
    "Stop hook feedback",
    "This session is being continued",
)
_REJECTIONS = ("The user doesn't want to proceed", "Permission for this tool use was denied")
_BEFORE_REASON = "the user said:\n"


def blocks(entry: dict[str, Any], kind: str) -> list[dict[str, Any]]:
    # The host's records of its requests hold copies of the same messages.
    if entry.get("type") not in ("user", "assistant"):
        return []
    return _of_kind(mapping(entry.get("message")).get("content"), kind)


def typed_text(entry: dict[str, Any]) -> str:
    """What a person typed, as a prompt or while Claude was working, or "" for any other entry."""
    attachment = mapping(entry.get("attachment"))
    if attachment.get("type") == "queued_command":
        if attachment.get("commandMode", "prompt") != "prompt":
            return ""
        holder, content = attachment, attachment.get("prompt")
    elif entry.get("type") == "user" and not blocks(entry, "tool_result"):
        holder, content = entry, mapping(entry.get("message")).get("content")
    else:
        return ""
    if any(entry.get(flag) or holder.get(flag) for flag in _NOT_TYPED):
        return ""
    if mapping(holder.get("origin")).get("kind", "human") != "human":
        return ""
    return "\n".join(
        text
        for text in _texts(content)
        if not is_notification(text) and not text.lstrip().startswith(_HOST_TEXT)
    )


def result_text(result: dict[str, Any]) -> str:
    return "\n".join(_texts(result.get("content")))


def rejection_reason(result: dict[str, Any]) -> str:
    """What the user typed on rejecting the call. A command's own output never counts."""
    text = result_text(result)
    if not result.get("is_error") or not text.startswith(_REJECTIONS):
        return ""
    # The host may append a reminder or a note of its own.
    reason = text.partition(_BEFORE_REASON)[2]
    return reason.partition("<system-reminder>")[0].partition("\n\nNote: ")[0].strip()


def mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def string(value: object) -> str:
    return value if isinstance(value, str) else ""


def _of_kind(content: object, kind: str) -> list[dict[str, Any]]:
    items = content if isinstance(content, list) else []
    return [item for item in items if mapping(item).get("type") == kind]


def _texts(content: object) -> list[str]:
    if isinstance(content, str):
        return [content]
    return [string(block.get("text")) for block in _of_kind(content, "text")]
