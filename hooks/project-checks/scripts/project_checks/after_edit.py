"""Checks the files that a call changed, and words the answer."""

from __future__ import annotations

import os

from hookkit.replies import combine, tell_claude
from hookkit.secrets import mask
from hookkit.state import State
from project_checks import NAME
from project_checks.check import Check
from project_checks.memory import Memory
from project_checks.text.source import Source, Unreadable
from project_checks.toolbox import Toolbox, reason_to_leave_alone

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.replies import Reply
    from project_checks.edits import Edit
    from project_checks.plan import Plan

MAX_FILES = 20
_SAMPLE = 10_000


def check_all(work: list[tuple[Edit, Plan]], session: str, project: str) -> Reply | None:
    replies = [_check(edit, plan, session, project) for edit, plan in work[:MAX_FILES]]
    if len(work) > MAX_FILES:
        left = f"{NAME} checked only the first {MAX_FILES} of the {len(work)} changed files."
        replies.insert(0, tell_claude(left))
    return combine(*replies)


def _check(edit: Edit, plan: Plan, session: str, project: str) -> Reply | None:
    state = State(NAME, session)
    if not os.path.isfile(plan.path):
        return None
    try:
        source = Source(plan.path)
    except Unreadable as cause:
        from project_checks.report import Report

        return state.tell_once([f"{Report(plan.path, project).name} is not checked: {cause}."])
    if reason_to_leave_alone(plan, source.text):
        return None
    toolbox = Toolbox(plan)
    for tool in toolbox.tools:
        if tool.row.package:
            # Node is slow to start. Masking has secrets to find and code to load: do that then.
            tool.meanwhile = lambda: mask(source.text[:_SAMPLE], project)
    memory = Memory(session, plan.path)
    before = memory.text_before(edit, source.text)
    check = Check(source, before, toolbox)
    if before != source.text:
        check.run(plan.settings.whole_file)
    _remember(check, before, memory, session)
    return combine(state.tell_once(toolbox.problems), _answer(check, state, project))


def _remember(check: Check, before: str | None, memory: Memory, session: str) -> None:
    memory.left, memory.sound = check.text, before if check.is_broken else None
    unused = [f.key for found in check.findings.values() for f in found if f.is_unused]
    memory.unused += unused
    memory.save()
    if unused:
        from project_checks.waiting import Waiting

        Waiting(session).add(check.source.path)


def _answer(check: Check, state: State, project: str) -> Reply | None:
    reformatted = check.formatter and check.text != check.source.text
    if not (reformatted or check.findings or check.failures):
        return None
    from project_checks.report import Report

    report = Report(check.source.path, project)
    parts = [report.changes(check.formatter, check.source.text, check.text)] if reformatted else []
    for tool, found in check.findings.items():
        if urgent := [finding for finding in found if not finding.is_unused]:
            parts.append(report.findings(f"Fix what {tool} newly finds in {report.name}:", urgent))
    file_name = os.path.basename(check.source.path)
    failures = [
        report.failure(tool, cause)
        for tool, cause in check.failures.items()
        if state.first_time(" ".join([tool, *(w for w in cause.split() if file_name not in w)]))
    ]
    return combine(tell_claude("\n\n".join(parts)) if parts else None, state.tell_once(failures))
