"""Keeps Claude from editing lock files by hand."""

from __future__ import annotations

from hookkit.replies import Reply, deny
from hookkit.run import ask_the_user, run_hook

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.payloads import PreToolUse

NAME = "my-new-hook"


def handle(event: PreToolUse) -> Reply | None:
    # TODO(template): put your own decision here.
    if event["tool_input"].get("file_path", "").endswith(".lock"):
        return deny("Lock files are generated. Change the manifest and reinstall.")
    return None


def main() -> None:
    run_hook(NAME, {"PreToolUse": handle}, on_failure=ask_the_user)
