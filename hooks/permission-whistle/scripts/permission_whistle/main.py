"""Calls the user when Claude waits for them. It never answers a permission request."""

from __future__ import annotations

import sys
import time

from hookkit.options import load_options
from hookkit.replies import Reply, combine
from hookkit.run import check_config_if_asked, run_hook
from hookkit.state import State
from hookkit.system import getenv
from permission_whistle import NAME
from permission_whistle.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.payloads import Notification, Payload, PermissionRequest, Stop

NEEDS_PERMISSION = "Claude needs your permission"


def on_request(event: PermissionRequest) -> Reply | None:
    session, settings = State(NAME, event["session_id"]), _settings()
    if not _may_call(settings):
        # If this prompt still waits after the cooldown, its notification makes the call.
        session.forget("called")
        return None
    session.write("called", {"turn": event.get("prompt_id")})
    return _call_user(event, NEEDS_PERMISSION, settings)


def on_notification(event: Notification) -> Reply | None:
    """This follows a request that has waited some seconds, but also prompts that had no request."""
    session, settings = State(NAME, event["session_id"]), _settings()
    already_called = session.read("called") == {"turn": event.get("prompt_id")}
    session.forget("called")
    if not already_called:
        return _call_user(event, NEEDS_PERMISSION, settings) if _may_call(settings) else None
    from permission_whistle.call import make_up_for_silence

    return make_up_for_silence(event, NEEDS_PERMISSION, settings)


def on_stop(event: Stop) -> Reply | None:
    settings = _settings()
    if settings.on_finish and not event.get("agent_id") and _may_call(settings):
        return _call_user(event, "Claude has finished", settings)
    return None


def _call_user(event: Payload, message: str, settings: Settings) -> Reply | None:
    from permission_whistle.call import call

    problems = State(NAME, event["session_id"]).tell_once(settings.problems)
    return combine(call(event, message, settings), problems)


def _may_call(settings: Settings) -> bool:
    """If so, the cooldown starts."""
    if getenv("CLAUDE_CODE_SESSION_ATTENDED") == "0" or not settings.volume:
        return False
    cooldown = settings.cooldown
    if not cooldown:
        return True
    state, now = State(NAME), time.time()
    last = state.read("last").get("at")
    last = last if isinstance(last, float) else 0.0
    # Parallel requests all read the same `last`; the marker lets one of them through.
    if 0 <= now - last < cooldown or not state.first_time(f"at-{now // cooldown:.0f}"):
        return False
    state.write("last", {"at": now})
    state.forget(f"at-{last // cooldown:.0f}")
    return True


def _settings() -> Settings:
    return Settings(load_options(NAME))


def main() -> None:
    check_config_if_asked(lambda project: _settings().problems)
    if sys.argv[1:]:
        from permission_whistle.commands import run_command

        sys.exit(run_command(sys.argv[1:]))
    run_hook(
        NAME, {"PermissionRequest": on_request, "Notification": on_notification, "Stop": on_stop}
    )
