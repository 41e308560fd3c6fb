"""Before a call: refuse one that would show, change or spread a secret file."""

from __future__ import annotations

from block_secret_files import responses
from block_secret_files.project import CHANGE, SHOW, Project, Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hookkit.payloads import PreToolUse
    from hookkit.replies import Reply


def handle(event: PreToolUse) -> Reply | None:
    project, tool, given = Project(event), event["tool_name"], event["tool_input"]
    try:
        if tool in responses.SHELLS:
            if question := _check_shell(event, project):
                return question
        else:
            _check_tool(tool, given, project)
    except Refused as refused:
        from block_secret_files.refusal import refuse

        return refuse(refused, project, given)
    if any("[masked:" in text for text, _ in responses.strings(given)):
        from block_secret_files.write_back import refuse_masks

        return refuse_masks(event, project)
    return None


def _check_shell(event: PreToolUse, project: Project) -> Reply | None:
    from block_secret_files.shell.screen import is_plainly_harmless

    text = str(event["tool_input"].get("command"))
    if event["tool_name"] != "PowerShell" and is_plainly_harmless(text, project):
        return None
    from block_secret_files.shell.line import check_command_line

    return check_command_line(event, project)


def _check_tool(tool: str, given: dict[str, Any], project: Project) -> None:
    if tool == "Read" or tool in responses.EDITORS:
        path = project.absolute(given.get("file_path") or given.get("notebook_path") or "")
        if project.kind(path):
            raise Refused(SHOW if tool == "Read" else CHANGE, path)
    elif tool == "Grep":
        if given.get("output_mode") == "content":
            from block_secret_files.grep_tool import check_grep

            check_grep(given, project)
    else:
        from block_secret_files.mcp import check_mcp

        check_mcp(tool, given, project)
