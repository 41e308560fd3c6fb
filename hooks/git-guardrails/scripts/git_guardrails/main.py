"""The hook: a quick look at every command, and a full judgement of those that could destroy."""

from __future__ import annotations

from git_guardrails.screen import could_destroy
from hookkit.replies import ask
from hookkit.run import ask_the_user, run_hook
from hookkit.shell import TooComplex, commands_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.payloads import PreToolUse
    from hookkit.replies import Reply


def handle(event: PreToolUse) -> Reply | None:
    try:
        if not any(could_destroy(command, event) for command in commands_of(event)):
            return None
        from git_guardrails.verdict import judge

        return judge(event)
    except TooComplex as limit:
        return ask(
            f"git-guardrails cannot check this command: {limit}. Split it into smaller ones."
        )


def main() -> None:
    run_hook("git-guardrails", {"PreToolUse": handle}, on_failure=ask_the_user, seconds=20)
