"""The Stop hook, and the way to the audit."""

from __future__ import annotations

import sys

from claude_md_maintainer import INBOX, PLUGIN
from hookkit import places
from hookkit.replies import Reply
from hookkit.run import check_config_if_asked, run_hook
from hookkit.state import State
from hookkit.system import native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.payloads import Stop


def on_stop(event: Stop) -> Reply | None:
    path = event.get("transcript_path")
    if not isinstance(path, str) or "\0" in path:
        return None
    state = State(PLUGIN, path)
    saved = state.read("session")
    turn = event.get("prompt_id")
    if saved.get("offset", 0) == _size(path) and saved.get("turn") == turn:
        return None

    from claude_md_maintainer.session import Session

    project = places.project(event)
    session = Session(project, saved)
    session.catch_up(path, turn)
    reply = None
    if session.lessons:
        from claude_md_maintainer.filing import CannotFile, file_lessons

        try:
            reply = file_lessons(project, session.lessons)
        except CannotFile as problem:
            # The offset stays, so the lessons are read again once the cause is gone.
            return state.tell_once([str(problem)])
    elif not saved and _size(f"{project}/{INBOX}"):
        from claude_md_maintainer.reminder import remind

        reply = remind(project)
    state.write("session", session.saved())
    return reply


def _size(path: str) -> int:
    try:
        return native.stat(path).st_size
    except OSError:
        return 0


def _option_problems(project: str) -> list[str]:
    from claude_md_maintainer.reminder import read_threshold

    return read_threshold()[1]


def main() -> None:
    check_config_if_asked(_option_problems)
    if sys.argv[1:]:
        from claude_md_maintainer.audit.cli import run

        sys.exit(run(sys.argv[1:]))
    run_hook(PLUGIN, {"Stop": on_stop})
