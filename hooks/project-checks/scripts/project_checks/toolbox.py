"""Turns a plan into tools that are ready to run."""

from __future__ import annotations

import os

from hookkit import process
from hookkit.secrets import is_secret_file
from project_checks import git, settings
from project_checks.tools import quirks
from project_checks.tools.programs import Unusable, locate, own_places
from project_checks.tools.table import FORMATS, Row
from project_checks.tools.tool import Tool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from project_checks.plan import Plan
    from project_checks.tools.detect import Choice

_GENERATED_MARKS = ("@generated", "DO NOT EDIT")
_GENERATED_ENDINGS = (".min.js", ".min.css", "-lock.yaml")


class Toolbox:
    """tools: each with the reason for it. problems: for the user. left_out: for `--dry-run`."""

    def __init__(self, plan: Plan) -> None:
        self.tools: dict[Tool, str] = {}
        self.problems: list[str] = []
        self.left_out: list[str] = []
        self.command: Tool | None = None
        self._plan = plan
        self._places = own_places(plan.folders)
        if plan.settings.command:
            self._add_command()
        for choice in plan.choices:
            self._add(choice)

    def _add(self, choice: Choice) -> None:
        row, plan = choice.row, self._plan
        if quirks.excludes(choice, plan.path):
            self.left_out.append(f"{row.name}: its config excludes the file")
            return
        try:
            program = locate(row, plan.folders)
        except Unusable as problem:
            self.problems.append(f"{problem}; until then it does not run in {choice.folder.path}.")
            return
        args = [word.replace("{folder}", choice.folder.path) for word in row.call.split()[1:]]
        argv = [program, *args, *quirks.extra_arguments(choice, plan.own_folders), *choice.options]
        self.tools[self._tool(row, argv, choice.folder.path)] = choice.reason

    def _add_command(self) -> None:
        root, (name, *args) = self._plan.settings.root, self._plan.settings.command
        assert root
        if os.path.dirname(name):
            program = process.find_program(os.path.expanduser(name), [root])
        else:
            program = process.find_program(name, self._places) or process.find_program(name)
        if program is None:
            self.problems.append(
                f'{name}, the "command" in {root}/{settings.FILE}, is missing or not executable. '
                "Install it or correct the command."
            )
            return
        row = Row(FORMATS, os.path.basename(name), "", "", stdin=False)
        self.command = self._tool(row, [program, *args], root)
        # "npm run fix" and "python3 tidy.py" say more than their first word.
        self.command.name = " ".join([row.name, *(w for w in args[:2] if w[:1].isalpha())])
        self.tools[self.command] = f'"command" in {settings.FILE}'

    def _tool(self, row: Row, argv: list[str], cwd: str) -> Tool:
        return Tool(row, argv, cwd, self._places, self._plan.settings.timeout)


def reason_to_leave_alone(plan: Plan, text: str) -> str:
    if is_secret_file(plan.path):
        return "it holds secrets"
    comments = [line for line in text[:1000].split("\n")[:5] if line.lstrip()[:1] in "#/*<"]
    is_marked = any(mark in line for line in comments for mark in _GENERATED_MARKS)
    if is_marked or plan.path.endswith(_GENERATED_ENDINGS):
        return "it is generated"
    return "git ignores it" if plan.repository and git.ignores(plan.path) else ""
