"""At the start of a session: find the secret files, and name any mistake in the settings."""

from __future__ import annotations

from block_secret_files import NAME, hold, inventory
from block_secret_files.project import Project
from hookkit.state import State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.payloads import SessionStart
    from hookkit.replies import Reply


def handle(event: SessionStart) -> Reply | None:
    project = Project(event)
    if event.get("source") == "fork":
        hold.inherit(event)
    inventory.refresh(project)
    problems = project.settings.problems if project.settings else []
    return State(NAME, project.session).tell_once(problems)
