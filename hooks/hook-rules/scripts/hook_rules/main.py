"""The hook: applies every rule to a tool call, a prompt or a stop."""

from __future__ import annotations

import sys

from hook_rules import store
from hook_rules.matching import Matcher
from hook_rules.subject import Subject
from hookkit import places
from hookkit.run import ask_the_user, check_config_if_asked, run_hook

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hookkit.replies import Reply

_SKILL_COMMANDS = ("/hook-rules:hook-rules", "/hook-rules")


def handle(event: Any) -> Reply | None:
    if event.get("stop_hook_active") or ("prompt" in event and _is_exempt(str(event["prompt"]))):
        return None
    project = places.project(event)
    rules, problems = store.load(project)
    matchers = {
        root: Matcher(Subject(event, project, root))
        for root in dict.fromkeys(rule["root"] for rule in rules)
    }
    fired = [rule for rule in rules if matchers[rule["root"]].fires(rule)]
    undecided = [entry for matcher in matchers.values() for entry in matcher.undecided]
    if not (fired or problems or undecided):
        return None
    from hook_rules.answer import answer

    return answer(event, fired, undecided, problems)


def _is_exempt(prompt: str) -> bool:
    """A prompt that asks to change a rule tends to hold the very words that the rule blocks."""
    from hookkit.transcript import is_notification

    return is_notification(prompt) or "".join(prompt.split(None, 1)[:1]) in _SKILL_COMMANDS


def _faults(project: str) -> list[str]:
    from hook_rules.checking.faults import faults_in

    return faults_in(project)


def main() -> None:
    check_config_if_asked(_faults)
    if sys.argv[1:]:
        from hook_rules.checking.command import run

        sys.exit(run(sys.argv[1:]))
    handlers = dict.fromkeys(("PreToolUse", "UserPromptSubmit", "Stop"), handle)
    run_hook(store.PLUGIN, handlers, on_failure=ask_the_user, seconds=15)
