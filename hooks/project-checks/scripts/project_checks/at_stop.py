"""When Claude stops: what it added and has still not used."""

from __future__ import annotations

from hookkit.replies import tell_claude
from project_checks.check import Check
from project_checks.findings import without_old
from project_checks.memory import Memory
from project_checks.plan import Plan
from project_checks.report import Report
from project_checks.text.source import Source, Unreadable
from project_checks.toolbox import Toolbox

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.replies import Reply


def still_unused(path: str, session: str, project: str) -> Reply | None:
    memory = Memory(session, path)
    waiting, memory.unused = memory.unused, []
    memory.save()
    plan = Plan(path)
    if plan.skipped:
        return None
    try:
        check = Check(Source(plan.path), "", Toolbox(plan))
    except Unreadable:
        return None
    check.look_for_unused()
    found = [finding for findings in check.findings.values() for finding in findings]
    others = set(without_old(found, waiting, lambda line: False))
    left = [finding for finding in found if finding not in others]
    if not left:
        return None
    report = Report(path, project)
    heading = f"Your edits left this unused in {report.name}. Use it or remove it:"
    return tell_claude(report.findings(heading, left))
