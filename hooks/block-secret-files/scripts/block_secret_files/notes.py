"""Keeps back Claude Code's note of a changed file, when the file now holds a secret."""

from __future__ import annotations

from typing import TYPE_CHECKING

from block_secret_files import NAME, conversation, watched
from block_secret_files.project import Project
from block_secret_files.scanner import Scanner
from hookkit.replies import deny
from hookkit.secrets.assignments import find_assignments
from hookkit.secrets.kinds import read_text
from hookkit.secrets.values import is_weak
from hookkit.text import listing

if TYPE_CHECKING:
    from hookkit.payloads import Payload
    from hookkit.replies import Reply


def stop_turn(event: Payload, changed: list[str]) -> Reply | None:
    """The note stays pending after this, until `stop_prompt` makes Claude Code drop it."""
    leaking = _leaking(event, changed)
    watched.accept(event, [path for path in changed if path not in leaking])
    if not leaking:
        return None
    watched.mark_changed(event, leaking)
    return deny(
        f"{_situation(leaking)} The turn was ended first. Your next prompt will be held once, "
        "which drops the note; then send it again."
    )


def stop_prompt(event: Payload, changed: list[str]) -> Reply | None:
    leaking = _leaking(event, changed)
    watched.accept(event, changed)
    if not leaking:
        return None
    return deny(f"{_situation(leaking)} Holding this prompt dropped that note. Send it again.")


def _situation(leaking: dict[str, str]) -> str:
    return (
        f"{NAME}: {listing(list(leaking.values()))} has changed since Claude saw it, and Claude "
        "Code was about to send the changed lines."
    )


def _leaking(event: Payload, changed: list[str]) -> dict[str, str]:
    """Each file that holds a secret which the model has not seen, with words for it."""
    project = Project(event)
    scanner = Scanner(project, changed, "")
    found = {}
    for path in changed:
        text = "" if project.exempts(path) else read_text(path)
        # A key that is pasted into source code is in no secret file, and may have no known form.
        pasted = [span for span in find_assignments(text) if _is_key(text[span[0] : span[1]])]
        if names := conversation.unsent(event, text, scanner.find(text) + pasted):
            found[path] = f"{project.shown(path)} (which holds {listing(names, 3)})"
        elif project.kind(path):
            found[path] = project.shown(path)
    return found


def _is_key(value: str) -> bool:
    return len(value) >= 8 and " " not in value and not is_weak(value) and not _is_name(value)


def _is_name(value: str) -> bool:
    return not any(map(str.isdigit, value)) and (value.islower() or value.isupper())
