"""Tells the user when the inbox is worth a review."""

from __future__ import annotations

import time

from claude_md_maintainer import INBOX, PLUGIN, inbox
from hookkit.options import load_options
from hookkit.replies import Reply, combine, tell_user
from hookkit.state import State
from hookkit.system import getenv


def read_threshold() -> tuple[float, list[str]]:
    """The option, and the problems in the options."""
    options = load_options(PLUGIN)
    return options.number("remind_at", 5, 0, 1000), options.problems()


def remind(project: str) -> Reply | None:
    state = State(PLUGIN, project)
    waiting = inbox.count(f"{project}/{INBOX}")
    threshold, problems = read_threshold()
    complaints = state.tell_once(problems)
    # A run that nobody watches must not use up the day's reminder.
    audience = "log" if getenv("CLAUDE_CODE_SESSION_ATTENDED") == "0" else "user"
    if not 0 < threshold <= waiting or not state.first_time(time.strftime(f"{audience}-%Y-%m-%d")):
        return complaints
    count = "1 entry waits" if waiting == 1 else f"{waiting} entries wait"
    message = f'{PLUGIN}: {count} in {INBOX}. Say "review the CLAUDE.md inbox" to go through it.'
    return combine(complaints, tell_user(message))
