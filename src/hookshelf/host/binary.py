"""Finding the Claude Code binary."""

import importlib.util
import shutil
from pathlib import Path

from hookshelf.errors import HookshelfError


def find_claude(override: Path | None = None) -> Path:
    """Return `override`, or else the binary inside the claude-agent-sdk package."""
    if override is not None:
        if found := shutil.which(override.absolute()):
            return Path(found)
        raise HookshelfError(f"{override} is not a program. Give the path of the claude binary.")
    # Importing the SDK would load pydantic and an MCP client; its folder is all we need.
    spec = importlib.util.find_spec("claude_agent_sdk")
    if spec and spec.origin:
        bundled = Path(spec.origin).parent / "_bundled"
        if found := shutil.which("claude", path=bundled):
            return Path(found)
    raise HookshelfError(
        "The Claude Code binary is missing. The host extra brings it: "
        "install hookshelf again with it, as in pip install '/path/to/hookshelf[host]'. "
        "Or name your own with --claude PATH."
    )
