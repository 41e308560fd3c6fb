"""`--dry-run FILE...`: what would run, and why."""

from __future__ import annotations

import os
import shlex
import sys
from typing import Iterator

from hookkit import fastjson
from hookkit.text import printable
from project_checks.edits import edits_in
from project_checks.plan import UNTRUSTED, Plan
from project_checks.text.source import Source, Unreadable
from project_checks.toolbox import Toolbox, reason_to_leave_alone
from project_checks.trust import HOW_TO_TRUST


def dry_run(arguments: list[str]) -> int:
    named = [word for word in arguments if word != "--dry-run"]
    paths = (named or _from_payload()) if "--dry-run" in arguments else []
    if not paths:
        print("Usage: run.py --dry-run FILE... (or a hook's payload on stdin)", file=sys.stderr)
        return 2
    if folder := next(filter(os.path.isdir, paths), None):
        print(f"{folder} is a folder. Name a file in it.", file=sys.stderr)
        return 2
    for path in paths:
        text = "\n  ".join([f"{path}:", *_explain(Plan(path, outside_hook=True))])
        sys.stdout.buffer.write(f"{printable(text)}\n".encode())
    return 0


def _from_payload() -> list[str]:
    try:
        event = {} if sys.stdin.isatty() else fastjson.loads(sys.stdin.buffer.read().decode())
    except ValueError:
        return []
    return [edit.path for edit in edits_in(event)] if isinstance(event, dict) else []


def _explain(plan: Plan) -> Iterator[str]:
    yield from plan.problems
    if reason := plan.skipped or _reason_in_file(plan):
        yield f"nothing would run: {reason}"
        if reason == UNTRUSTED:
            yield HOW_TO_TRUST
        return
    toolbox = Toolbox(plan)
    yield from toolbox.problems + toolbox.left_out
    for tool, reason in toolbox.tools.items():
        yield f"would run: {shlex.join(tool.command_line(plan.path))}"
        yield f"  in {tool.cwd}, because of {reason}"


def _reason_in_file(plan: Plan) -> str:
    try:
        text = Source(plan.path).text if os.path.exists(plan.path) else ""
    except Unreadable as cause:
        return str(cause)
    return reason_to_leave_alone(plan, text)
