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


def handle(event: Any) -> Reply | None:
    if event.get("stop_hook_active"):
        return None
    project = places.project(event)
    rules, problems = store.load(project)
    subject = Subject(event, project)
    if subject.is_notification():
        return None
    matcher = Matcher(subject)
    fired = [rule for rule in rules if matcher.fires(rule)]
    if not (fired or problems or matcher.undecided):
        return None
    from hook_rules.answer import answer

    return answer(event, fired, matcher.undecided, problems)


def main() -> None:
    check_config_if_asked(lambda project: store.parse(store.rule_files(project))[1])
    if sys.argv[1:]:
        from hook_rules.checking.command import run

        sys.exit(run(sys.argv[1:]))
    handlers = dict.fromkeys(("PreToolUse", "UserPromptSubmit", "Stop"), handle)
    run_hook(store.PLUGIN, handlers, on_failure=ask_the_user, seconds=15)
