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
    State(NAME, event["session_id"]).write("called", {"turn": event.get("prompt_id")})
    return _call_user(event, NEEDS_PERMISSION, _settings())


def on_notification(event: Notification) -> Reply | None:
    """This follows a request that has waited some seconds, but also prompts that had no request."""
    session = State(NAME, event["session_id"])
    already_called = session.read("called") == {"turn": event.get("prompt_id")}
    session.forget("called")
    if not already_called:
        return _call_user(event, NEEDS_PERMISSION, _settings())
    from permission_whistle.call import make_up_for_silence

    return make_up_for_silence(event, NEEDS_PERMISSION, _settings())


def on_stop(event: Stop) -> Reply | None:
    settings = _settings()
    if settings.on_finish and not event.get("agent_id"):
        return _call_user(event, "Claude has finished", settings)
    return None


def _call_user(event: Payload, message: str, settings: Settings) -> Reply | None:
    if getenv("CLAUDE_CODE_SESSION_ATTENDED") == "0" or not settings.volume:
        return None
    if not _may_sound(settings.cooldown):
        return None
    from permission_whistle.call import call

    problems = State(NAME, event["session_id"]).tell_once(settings.problems)
    return combine(call(event, message, settings), problems)


def _may_sound(cooldown: float) -> bool:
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
