"""When the plugin itself fails, output that it could not check does not go to the model."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from block_secret_files.responses import may_have_failed, with_strings
from hookkit.replies import combine, deny, replace_output, tell_user

if TYPE_CHECKING:
    from hookkit.replies import Reply

_WITHHELD = "[withheld: block-secret-files could not check this output for secrets]"
# The host checks a replacement against the tool's schema, where these have fixed values.
_STRUCTURAL = ("type", "mode", "status", "cellType", "output_type", "filePath")


def keep_back(event: Any, problem: str) -> Reply | None:
    if event["hook_event_name"] == "PostToolUse" and event.get("tool_response") is not None:
        try:
            output = with_strings(event["tool_response"], _withheld)
        except RecursionError:
            output = _WITHHELD
        return combine(replace_output(output), tell_user(f"{problem} The output was withheld."))
    calls = event.get("tool_calls")
    if isinstance(calls, list) and any(isinstance(c, dict) and may_have_failed(c) for c in calls):
        return deny(
            f"{problem} The last output was not checked for secrets, and your next prompt sends "
            "it. If it holds one, use /rewind first."
        )
    return None


def _withheld(text: str, key: str) -> str:
    return text if key in _STRUCTURAL or not text else _WITHHELD
