"""The hook: a quick look at every command, and a full judgement of those that could destroy."""

from __future__ import annotations

from git_guardrails.screen import could_destroy
from hookkit.replies import ask
from hookkit.run import ask_the_user, check_config_if_asked, run_hook
from hookkit.shell import TooComplex, commands_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.payloads import PreToolUse
    from hookkit.replies import Reply


def handle(event: PreToolUse) -> Reply | None:
    try:
        risky = next((c for c in commands_of(event) if could_destroy(c, event)), None)
        if risky is None:
            return None
        from git_guardrails.head_start import load_and_judge

        return load_and_judge(event, risky)
    except TooComplex as limit:
        return ask(
            f"git-guardrails cannot check this command: {limit}. Split it into smaller ones."
        )


def _problems_in(project: str) -> list[str]:
    from git_guardrails.settings import Settings

    return Settings(project).problems


def main() -> None:
    check_config_if_asked(_problems_in)
    run_hook("git-guardrails", {"PreToolUse": handle}, on_failure=ask_the_user, seconds=20)
