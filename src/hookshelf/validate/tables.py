"""What Claude Code's references list, beyond hookkit's table of events."""

# ruff: noqa: SIM905
from hookkit import payloads

TOOLS = """
    Agent Artifact AskUserQuestion Bash CronCreate CronDelete CronList Edit EndConversation
    EnterPlanMode EnterWorktree ExitPlanMode ExitWorktree Glob Grep ListAgents ListMcpResourcesTool
    LSP Monitor NotebookEdit PowerShell PushNotification Read ReadMcpResourceTool RemoteTrigger
    ReportFindings ScheduleWakeup SendMessage SendUserFile ShareOnboardingGuide Skill Task
    TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate TodoWrite ToolSearch
    WaitForMcpServers WebFetch WebSearch Workflow Write
""".split()
# Harmless beside a current tool, for users of an older Claude Code.
FORMER_TOOLS = "MultiEdit NotebookRead LS TodoRead BashOutput KillShell KillBash".split()
BUILT_IN_AGENTS = ("Explore", "Plan", "general-purpose")

TOOL_INPUT_FIELDS = """
    command description timeout run_in_background dangerouslyDisableSandbox file_path content
    old_string new_string replace_all edits offset limit pages pattern path glob output_mode url
    prompt query notebook_path new_source cell_id subagent_type model skill args plan
""".split()

PLACEHOLDERS = ("CLAUDE_PLUGIN_ROOT", "CLAUDE_PLUGIN_DATA", "CLAUDE_PROJECT_DIR")
OPTION_PREFIX = "CLAUDE_PLUGIN_OPTION_"

# On these, exit code 2 neither refuses anything nor shows its message.
EXIT_CODE_IGNORED = (
    "PermissionRequest PermissionDenied Notification StopFailure InstructionsLoaded MessageDisplay"
).split()

RESERVED_MARKETPLACES = """
    claude-code-marketplace claude-code-plugins claude-plugins-official claude-plugins-community
    claude-community anthropic-marketplace anthropic-plugins agent-skills anthropic-agent-skills
    knowledge-work-plugins life-sciences claude-for-legal claude-for-financial-services
    financial-services-plugins first-party-plugins healthcare
""".split()

_OPTIONAL_FIELDS = """
    effort duration_ms session_title title error_details background_tasks session_crons globs
    trigger_file_path parent_file_path task_description teammate_name team_name mode url
    elicitation_id requested_schema
""".split()


def payload_fields(event: str) -> set[str]:
    """The fields that an event's payload may have."""
    return {*getattr(payloads, event, payloads.Payload).__annotations__, *_OPTIONAL_FIELDS}
