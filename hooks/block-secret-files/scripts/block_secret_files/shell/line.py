"""Evaluates a command line, and follows its secrets once a command may have to do with one."""

from __future__ import annotations

from block_secret_files import NAME
from block_secret_files.shell import screen
from hookkit.shell import TooComplex, commands_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from block_secret_files.project import Project
    from block_secret_files.shell.flow import Flow
    from hookkit.payloads import PreToolUse
    from hookkit.replies import Reply
    from hookkit.shell import Command

_LISTERS = ("ls", "find", "fd", "fdfind", "grep", "rg", "git", "realpath", "readlink")


def check_command_line(event: PreToolUse, project: Project) -> Reply | None:
    """Raises Refused, or returns a question if the line is too large to follow."""

    def output_of(pipeline: list[Command]) -> str | None:
        if pipeline[0].name not in _LISTERS:
            return None
        from block_secret_files.shell.listings import secret_names

        return secret_names(pipeline, project)

    text = str(event["tool_input"].get("command"))
    flow: Flow | None = None
    earlier: list[Command] = []
    try:
        for command in commands_of(event, output_of=output_of):
            earlier.append(command)
            if flow is None and _is_suspect(command, project, text):
                from block_secret_files.shell.flow import Flow

                flow = Flow(project, text, event["tool_name"] == "PowerShell")
            while flow and earlier:
                flow.follow(earlier.pop(0))
    except TooComplex as limit:
        from hookkit.replies import ask

        return ask(f"{NAME} cannot check this command: {limit}. Split it into smaller ones.")
    return None


def _is_suspect(command: Command, project: Project, text: str) -> bool:
    cwd, words = command.cwd or project.cwd, command.words
    files = [each.target for each in command.redirects if each.reads or each.writes]
    if any(screen.names_secret(word, cwd, project) for word in files):
        return True
    if {"xargs", "find"}.intersection(command.wrappers) and not all(w.known for w in words):
        return True
    name = command.name.lower()
    used = files if name in screen.SILENT else files + command.args
    if any(word.variables and not word.known for word in used):
        return True
    return screen.is_suspect(name, command.args, cwd, text, project)
