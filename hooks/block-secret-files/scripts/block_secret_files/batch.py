"""The last look before a request goes out. All that can be done here is to end the turn."""

from __future__ import annotations

from block_secret_files import NAME, responses, watched

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.payloads import PostToolBatch, ToolCall
    from hookkit.replies import Reply

_EDIT_HINT = (
    f"{NAME}: the edit failed because old_string quotes a mask. The file holds the real value "
    "there, not [masked:...]. Choose an old_string that lies wholly before or after the mask, and "
    "leave the value in place. If the value itself must change, ask the user to do it."
)


def handle(event: PostToolBatch) -> Reply | None:
    calls = event["tool_calls"]
    failed = [call for call in calls if responses.may_have_failed(call)]
    changed = watched.changed_files(event, calls)
    if not failed and not changed:
        return None
    from block_secret_files import hold
    from hookkit.replies import combine, tell_claude

    held = hold.begin_if_leaking(event, failed) if failed else None
    if changed and not held:
        from block_secret_files.notes import stop_turn

        held = stop_turn(event, changed)
    return combine(held, tell_claude(_EDIT_HINT) if any(map(_quotes_mask, failed)) else None)


def _quotes_mask(call: ToolCall) -> bool:
    quoted = responses.strings(call.get("tool_input"))
    return any(key == "old_string" and "[masked:" in text for text, key in quoted)
