"""Routes each event to its module, and imports no other: three of them run on every tool call."""

from __future__ import annotations

from block_secret_files import NAME
from hookkit.run import ask_the_user, check_config_if_asked, run_hook

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hookkit.replies import Reply
    from hookkit.run import Handler

_MODULES = {
    "PreToolUse": "before_call",
    "PostToolUse": "after_call",
    "PostToolBatch": "batch",
    "UserPromptSubmit": "prompt",
    "PreCompact": "prompt",
    "SessionStart": "start",
}


def handle(event: Any) -> Reply | None:
    module = __import__(f"{__package__}.{_MODULES[event['hook_event_name']]}", fromlist=["handle"])
    handler: Handler = module.handle
    return handler(event)


def on_failure(event: Any, problem: str) -> Reply | None:
    from block_secret_files import failure

    return failure.keep_back(event, problem) or ask_the_user(event, problem)


def _problems(root: str) -> list[str]:
    from block_secret_files.settings import Settings
    from hookkit.secrets.search import project_folders

    return Settings(project_folders(root)).problems


def main() -> None:
    check_config_if_asked(_problems)
    run_hook(NAME, dict.fromkeys(_MODULES, handle), on_failure=on_failure, seconds=15)
