"""The hook. Most calls change no file that has a tool, so each step imports only what it needs."""

from __future__ import annotations

import sys

from hookkit import places
from hookkit.replies import combine
from hookkit.run import check_config_if_asked, run_hook
from project_checks import NAME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.payloads import Payload, ToolEvent
    from hookkit.replies import Reply
    from project_checks.plan import Plan


def after_call(event: ToolEvent) -> Reply | None:
    from project_checks.edits import edits_in

    edits = edits_in(event)
    if not edits:
        return None
    from project_checks.plan import Plan

    plans = [Plan(edit.path) for edit in edits]
    notices = [_notice(plan, event) for plan in plans]
    work = [(edit, plan) for edit, plan in zip(edits, plans) if not plan.skipped]
    if not work:
        return combine(*notices)
    from project_checks.after_edit import check_all

    return combine(*notices, check_all(work, _session(event), places.project(event)))


def at_stop(event: Payload) -> Reply | None:
    from project_checks.waiting import Waiting

    paths = Waiting(_session(event)).take()
    if not paths:
        return None
    from project_checks.at_stop import still_unused

    return combine(*(still_unused(path, _session(event), places.project(event)) for path in paths))


def _session(event: Payload) -> str:
    return str(event.get("session_id"))


def _notice(plan: Plan, event: Payload) -> Reply | None:
    from project_checks.plan import UNTRUSTED

    if not plan.problems and plan.skipped != UNTRUSTED:
        return None
    from hookkit.state import State
    from project_checks.trust import how_to_trust

    hint = how_to_trust(plan.path, places.project(event)) if plan.skipped == UNTRUSTED else []
    return combine(
        State(NAME, _session(event)).tell_once(plan.problems), State(NAME).tell_once(hint)
    )


def problems_in(project: str) -> list[str]:
    from project_checks.plan import has_settings
    from project_checks.settings import Settings
    from project_checks.trust import Trust

    return (
        Trust(outside_hook=True).problems
        + Settings(project if has_settings(project) else None).problems
    )


def main() -> None:
    check_config_if_asked(problems_in)
    if sys.argv[1:]:
        from project_checks.dry_run import dry_run

        sys.exit(dry_run(sys.argv[1:]))
    handlers = {"PostToolUse": after_call, "PostToolUseFailure": after_call, "Stop": at_stop}
    run_hook(NAME, handlers, seconds=570)
