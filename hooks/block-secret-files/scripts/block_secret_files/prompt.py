"""Before a prompt or a compaction: hold back what would carry a secret along with it."""

from __future__ import annotations

from block_secret_files import hold, inventory, watched
from block_secret_files.project import Project
from hookkit.replies import combine
from hookkit.transcript import is_notification

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.payloads import Payload, UserPromptSubmit
    from hookkit.replies import Reply


def handle(event: UserPromptSubmit) -> Reply | None:
    if event["hook_event_name"] == "PreCompact":
        return hold.keep(event, "")
    prompt, project = event["prompt"], Project(event)
    inventory.refresh_if_due(project)
    # Each check runs, since any one refusal also drops the pending notes of changed files.
    return combine(hold.keep(event, prompt), _notes(event), _attached(event, prompt, project))


def _notes(event: Payload) -> Reply | None:
    changed = watched.changed_files(event)
    if not changed:
        return None
    from block_secret_files.notes import stop_prompt

    return stop_prompt(event, changed)


def _attached(event: Payload, prompt: str, project: Project) -> Reply | None:
    if "@" not in prompt and not is_notification(prompt):
        return None
    from block_secret_files import mentions

    if is_notification(prompt):
        return mentions.stop_notification(event, prompt, project)
    return mentions.stop_mentions(prompt, project)
