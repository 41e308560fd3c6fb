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
        risky = next((c for c in commands_of(event) if could_destroy(c, event)), None)
        return _judge(event, risky.cwd) if risky else None
    except TooComplex as limit:
        return ask(
            f"git-guardrails cannot check this command: {limit}. Split it into smaller ones."
        )


def _judge(event: PreToolUse, folder: str | None) -> Reply | None:
    from git_guardrails.state.git import Gits

    gits = Gits()
    try:
        if folder and "\0" not in folder:
            gits.at(folder).locate()  # git works on this while the rest of the plugin loads.
        from git_guardrails.verdict import judge

        return judge(event, gits)
    finally:
        gits.close()


def main() -> None:
    run_hook("git-guardrails", {"PreToolUse": handle}, on_failure=ask_the_user, seconds=20)
