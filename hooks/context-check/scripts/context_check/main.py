"""Tells the user how full the context is. Nothing here reaches Claude."""

from __future__ import annotations

import sys

from context_check import NAME
from context_check.gauge import Gauge
from context_check.settings import Settings
from hookkit import transcript
from hookkit.replies import Reply, deny, tell_user
from hookkit.run import check_config_if_asked, run_hook
from hookkit.system import exit_now

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.payloads import Payload, SessionStart, UserPromptSubmit


def start(event: SessionStart) -> Reply | None:
    from context_check.status_line import write_launcher

    gauge = Gauge(event)
    if event["source"] == "compact":
        gauge.start_afresh()
    write_launcher(gauge.settings)
    return gauge.state.tell_once(gauge.settings.problems)


def warn(event: Payload) -> Reply | None:
    return _tell(event, "warn", "")


def remind(event: Payload) -> Reply | None:
    return _tell(event, "remind", "\nThis is a good moment for /compact, or /clear for a new task.")


def _tell(event: Payload, alert: str, advice: str) -> Reply | None:
    if event.get("agent_id"):
        return None
    gauge = Gauge(event)
    gauge.remember_window()
    if gauge.is_due(alert) and gauge.record(alert):
        return tell_user(gauge.describe() + advice)
    return None


def hold(event: UserPromptSubmit) -> Reply | None:
    gauge = _gauge_if_held(event)
    if gauge is None:
        return None
    from context_check.bell import wait_for_bell

    wait_for_bell(gauge.state)
    # A hold that cannot be remembered would meet the same prompt again, for ever.
    if not gauge.record("hold"):
        return None
    advice = "This prompt was held. Run /compact first, or send it again to go on as you are."
    return deny(f"{gauge.describe()}\n{advice}")


def ring(event: UserPromptSubmit) -> Reply | None:
    gauge = _gauge_if_held(event)
    if gauge is None:
        return None
    from context_check.bell import ring_bell

    return ring_bell(gauge.state)


def _gauge_if_held(event: UserPromptSubmit) -> Gauge | None:
    prompt = event["prompt"]
    if _is_slash_command(prompt) or transcript.is_notification(prompt):
        return None
    gauge = Gauge(event)
    return gauge if gauge.is_due("hold") and not gauge.window_is_guessed else None


def _is_slash_command(prompt: str) -> bool:
    first_word = "".join(prompt.split(None, 1)[:1])
    return first_word.startswith("/") and "/" not in first_word[1:]


def main() -> None:
    check_config_if_asked(lambda project: Settings().problems)
    if sys.argv[1:2] == ["status-line"]:
        from context_check.status_line import show

        show(*map(float, sys.argv[2:]))
        exit_now(0)
    if sys.argv[1:] == ["bell"]:
        # The other handler of this event fails in the same way, and says so.
        run_hook(NAME, {"UserPromptSubmit": ring}, on_failure=lambda event, problem: None)
    run_hook(
        NAME,
        {
            "PostToolUse": warn,
            "TaskCompleted": remind,
            "Stop": remind,
            "UserPromptSubmit": hold,
            "SessionStart": start,
        },
    )
