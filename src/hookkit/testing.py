"""For a plugin's tests: payloads, and a runner that calls the plugin as Claude Code would."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Mapping

from hookkit import matchers
from hookkit.events import EVENTS

_CALL = {"tool_name": "Bash", "tool_input": {"command": "true"}, "tool_use_id": "toolu_01"}
_STOP = {"stop_hook_active": False, "last_assistant_message": "Done."}
_TASK = {"task_id": "1", "task_subject": "Add a test"}
_AGENT = {"agent_id": "a1", "agent_type": "Explore"}
_FIELDS: dict[str, Mapping[str, Any]] = {
    "InstructionsLoaded": {"file_path": "CLAUDE.md", "memory_type": "Project"},
    "UserPromptSubmit": {"prompt": "Hello"},
    "UserPromptExpansion": {
        "prompt": "/review",
        "expansion_type": "slash_command",
        "command_name": "review",
        "command_args": "",
        "command_source": "plugin",
    },
    "MessageDisplay": {"turn_id": "t", "message_id": "m", "index": 0, "final": True, "delta": "Hi"},
    "PreToolUse": _CALL,
    "PermissionRequest": _CALL,
    "PermissionDenied": {**_CALL, "reason": "Blocked by classifier"},
    "PostToolUse": {**_CALL, "tool_response": {"stdout": "", "stderr": "", "interrupted": False}},
    "PostToolUseFailure": {**_CALL, "error": "Exit code 1", "is_interrupt": False},
    "PostToolBatch": {"tool_calls": [{**_CALL, "tool_response": ""}]},
    "Notification": {"message": "Claude needs your permission"},
    "SubagentStart": _AGENT,
    "SubagentStop": {**_STOP, **_AGENT, "agent_transcript_path": "agent.jsonl"},
    "TaskCreated": _TASK,
    "TaskCompleted": _TASK,
    "Stop": _STOP,
    "TeammateIdle": {"teammate_name": "reviewer", "team_name": "team"},
    "CwdChanged": {"old_cwd": "/", "new_cwd": "/"},
    "DirectoryAdded": {"directory": "/"},
    "FileChanged": {"file_path": ".envrc", "event": "change"},
    "WorktreeCreate": {"name": "topic"},
    "WorktreeRemove": {"worktree_path": "topic"},
    "PreCompact": {"custom_instructions": None},
    "PostCompact": {"compact_summary": "A summary."},
    "Elicitation": {"mcp_server_name": "server", "message": "Which one?"},
    "ElicitationResult": {"mcp_server_name": "server", "action": "accept"},
}


def payload(event_name: str, cwd: Path | str = ".", **fields: Any) -> Any:
    """A whole payload of an event, with `fields` in place of the made-up values."""
    event = EVENTS[event_name]
    folder = os.path.abspath(cwd)
    return {
        "session_id": "test-session",
        "transcript_path": os.path.join(folder, "no-transcript.jsonl"),
        "cwd": folder,
        "hook_event_name": event_name,
        **({event.matches: event.values[0]} if event.values else {}),
        **json.loads(json.dumps(_FIELDS.get(event_name, {}))),
        **fields,
    }


def tool_call(tool: str, cwd: Path | str = ".", **tool_input: Any) -> Any:
    """A PreToolUse payload: `tool_call("Bash", repo, command="git status")`."""
    return payload("PreToolUse", cwd, tool_name=tool, tool_input=tool_input)


@dataclass(frozen=True)
class Answer:
    """What the host would make of a plugin's output. It is falsy if the plugin was silent."""

    verdict: str | None = None
    reason: str = ""
    to_claude: str = ""
    to_user: str = ""
    terminal: str = ""
    output: Any = None

    def __bool__(self) -> bool:
        return self != Answer()


def plugin_python() -> str:
    """The interpreter that runs plugins under test: $HOOKKIT_TEST_PYTHON, or else this one."""
    return os.environ.get("HOOKKIT_TEST_PYTHON") or sys.executable


class HookCrashed(Exception):
    """A handler failed in a way that the host would report and then ignore."""


class PluginRunner:
    """Calls a plugin through its hooks.json, with `home` as the user's home folder."""

    def __init__(self, plugin: Path, home: Path, python: str | None = None) -> None:
        self.plugin = plugin.resolve()
        self.home = home
        self.data = home / ".claude/plugins/data" / self.plugin.name
        self.python = python or plugin_python()

    def command_lines(self, event: Mapping[str, Any]) -> list[list[str]]:
        """The handlers that the event reaches. Like a guard, this makes no use of `if`."""
        name = event["hook_event_name"]
        field = EVENTS[name].matches
        config = json.loads((self.plugin / "hooks/hooks.json").read_bytes())
        return [
            self._command_line(handler)
            for group in config["hooks"].get(name, [])
            if not field or matchers.matches(group.get("matcher", ""), name, event[field])
            for handler in group["hooks"]
        ]

    def environment(self, project: Path | str) -> dict[str, str]:
        inherited = ("PATH", "PATHEXT", "SYSTEMROOT", "TEMP", "TMPDIR")
        return {
            **{name: os.environ[name] for name in inherited if name in os.environ},
            "HOME": str(self.home),
            "USERPROFILE": str(self.home),
            "GIT_CONFIG_NOSYSTEM": "1",
            "CLAUDE_PROJECT_DIR": str(project),
            "CLAUDE_PLUGIN_ROOT": str(self.plugin),
            "CLAUDE_PLUGIN_DATA": str(self.data),
        }

    def send(
        self,
        event: Mapping[str, Any],
        *,
        options: Mapping[str, str] | None = None,
        env: Mapping[str, str] | None = None,
        stdin: bytes | None = None,
    ) -> Answer:
        """Run the event's handlers. `stdin` replaces the payload, to send a broken one."""
        variables = {
            **self.environment(event["cwd"]),
            **{f"CLAUDE_PLUGIN_OPTION_{k.upper()}": value for k, value in (options or {}).items()},
            **(env or {}),
        }
        answers = [
            _read_answer(
                subprocess.run(
                    line,
                    input=json.dumps(event).encode() if stdin is None else stdin,
                    cwd=event["cwd"] if os.path.isdir(event["cwd"]) else None,
                    env=variables,
                    capture_output=True,
                    timeout=120,
                    check=False,
                )
            )
            for line in self.command_lines(event)
        ]
        return next((answer for answer in answers if answer), Answer())

    def _command_line(self, handler: Mapping[str, Any]) -> list[str]:
        if "args" not in handler:
            return ["sh", "-c", handler["command"]]
        program = self.python if handler["command"] == "python3" else handler["command"]
        return [
            word.replace("${CLAUDE_PLUGIN_ROOT}", str(self.plugin)).replace(
                "${CLAUDE_PLUGIN_DATA}", str(self.data)
            )
            for word in (program, *handler["args"])
        ]


def _read_answer(done: subprocess.CompletedProcess[bytes]) -> Answer:
    stdout, stderr = done.stdout.decode(), done.stderr.decode()
    if done.returncode == 2:
        return Answer("deny", stderr)
    if done.returncode or stderr:
        raise HookCrashed(f"exit status {done.returncode}: {stderr}")
    if not stdout.lstrip().startswith("{"):
        return Answer(to_claude=stdout.strip())
    reply = json.loads(stdout)
    specific = reply.get("hookSpecificOutput", {})
    request = specific.get("decision", {})
    blocked = "deny" if reply.get("decision") == "block" else None
    return Answer(
        specific.get("permissionDecision") or request.get("behavior") or blocked,
        specific.get("permissionDecisionReason")
        or request.get("message")
        or reply.get("reason", ""),
        specific.get("additionalContext", ""),
        reply.get("systemMessage", ""),
        reply.get("terminalSequence", ""),
        specific.get("updatedToolOutput"),
    )
