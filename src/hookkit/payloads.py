"""What each event sends on stdin. For type checkers only: import it under TYPE_CHECKING."""

from __future__ import annotations

from typing import Any, TypedDict


class ContextWindow(TypedDict):
    context_window_size: int


class _Sometimes(TypedDict, total=False):
    prompt_id: str
    permission_mode: str
    agent_id: str
    agent_type: str
    model: str
    context_window: ContextWindow


class Payload(_Sometimes):
    session_id: str
    transcript_path: str
    cwd: str
    hook_event_name: str


class ToolEvent(Payload):
    tool_name: str
    tool_input: dict[str, Any]


class PreToolUse(ToolEvent):
    tool_use_id: str


class PermissionRequest(ToolEvent, total=False):
    permission_suggestions: list[dict[str, Any]]


class PermissionDenied(PreToolUse):
    reason: str


class PostToolUse(PreToolUse):
    tool_response: Any


class PostToolUseFailure(PreToolUse):
    error: str
    is_interrupt: bool


class ToolCall(TypedDict):
    tool_name: str
    tool_input: dict[str, Any]
    tool_use_id: str
    tool_response: Any


class PostToolBatch(Payload):
    tool_calls: list[ToolCall]


class SessionStart(Payload):
    source: str


class Setup(Payload):
    trigger: str


class InstructionsLoaded(Payload):
    file_path: str
    memory_type: str
    load_reason: str


class UserPromptSubmit(Payload):
    prompt: str


class UserPromptExpansion(UserPromptSubmit):
    expansion_type: str
    command_name: str
    command_args: str
    command_source: str


class MessageDisplay(Payload):
    turn_id: str
    message_id: str
    index: int
    final: bool
    delta: str


class Notification(Payload):
    message: str
    notification_type: str


class SubagentStart(Payload):
    pass


class Stop(Payload):
    stop_hook_active: bool
    last_assistant_message: str


class SubagentStop(Stop):
    agent_transcript_path: str


class StopFailure(Payload):
    error: str


class TaskCreated(Payload):
    task_id: str
    task_subject: str


class TaskCompleted(TaskCreated):
    pass


class TeammateIdle(Payload):
    teammate_name: str
    team_name: str


class ConfigChange(Payload):
    source: str


class CwdChanged(Payload):
    old_cwd: str
    new_cwd: str


class DirectoryAdded(Payload):
    directory: str
    source: str


class FileChanged(Payload):
    file_path: str
    event: str


class WorktreeCreate(Payload):
    name: str


class WorktreeRemove(Payload):
    worktree_path: str


class PreCompact(Payload):
    trigger: str
    custom_instructions: str | None


class PostCompact(Payload):
    trigger: str
    compact_summary: str


class Elicitation(Payload):
    mcp_server_name: str
    message: str


class ElicitationResult(Payload):
    mcp_server_name: str
    action: str


class SessionEnd(Payload):
    reason: str


class Model(TypedDict):
    id: str
    display_name: str


class ContextUsage(ContextWindow):
    # None before the first reply, and after a compaction.
    current_usage: dict[str, int] | None


class StatusLine(TypedDict):
    """What a status line command gets. It is not a hook event."""

    session_id: str
    transcript_path: str
    cwd: str
    model: Model
    workspace: dict[str, Any]
    context_window: ContextUsage
    cost: dict[str, float]
