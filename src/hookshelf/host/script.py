"""What the scripted model can be told to do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from hookshelf.host.record import ToolResult


@dataclass(frozen=True)
class Call:
    """One tool call. `steps` is the script of the subagent that the call starts, if any."""

    tool: str
    input: dict[str, Any]
    steps: Sequence["Step"] = ()


@dataclass(frozen=True)
class Reply:
    """One message from the model. `tokens` is the context size reported from here on."""

    text: str = ""
    calls: Sequence[Call] = ()
    tokens: int | None = None


# A function gets the latest tool result and returns the step to take, or None to go on.
Step: TypeAlias = str | Call | Reply | Callable[[ToolResult], "Step | None"]


def bash(command: str, **more: Any) -> Call:
    return Call("Bash", {"command": command, **more})


def read(path: Path | str) -> Call:
    return Call("Read", {"file_path": str(path)})


def write(path: Path | str, content: str) -> Call:
    return Call("Write", {"file_path": str(path), "content": content})


def edit(path: Path | str, old: str, new: str) -> Call:
    return Call("Edit", {"file_path": str(path), "old_string": old, "new_string": new})


def parallel(*calls: Call) -> Reply:
    return Reply(calls=calls)


def subagent(prompt: str, *steps: Step) -> Call:
    """Start a subagent that follows `steps`. Its requests are told apart by `prompt`."""
    task = {"description": "Scripted task", "prompt": prompt, "run_in_background": False}
    return Call("Agent", {**task, "subagent_type": "general-purpose"}, steps)


def do(action: Callable[[], object]) -> Step:
    """Run `action` between two steps, while Claude Code waits for the model."""

    def step(_: ToolResult) -> None:
        action()

    return step
