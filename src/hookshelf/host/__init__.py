"""The driver of the real Claude Code, for the demo, `try` and the end-to-end tests."""

from hookshelf.host.home import Host, throwaway_host
from hookshelf.host.record import Record, ToolResult
from hookshelf.host.script import (
    Call,
    Reply,
    Step,
    bash,
    do,
    edit,
    parallel,
    read,
    subagent,
    write,
)

__all__ = [
    "Call",
    "Host",
    "Record",
    "Reply",
    "Step",
    "ToolResult",
    "bash",
    "do",
    "edit",
    "parallel",
    "read",
    "subagent",
    "throwaway_host",
    "write",
]
