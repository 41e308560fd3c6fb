"""Corrects a file that a tool has rewritten, without ever undoing someone else's edit."""

from __future__ import annotations

from project_checks.text.source import Source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from project_checks.tools.tool import Outcome, Tool


def settle(tool: Tool, source: Source, outcome: Outcome, wanted: str) -> str | None:
    """Put `wanted` in place of what the tool left. Returns the text now, or None if not ours."""
    if _is_wreck(outcome, source.text):
        with open(source.path, "wb") as file:
            file.write(source.raw)
        return source.text
    now = Source(source.path)
    content = source.encode(wanted)
    if now.raw == content or (_is_work_of(tool, source, now.text) and now.overwrite(content)):
        return wanted
    return None


def _is_wreck(outcome: Outcome, text: str) -> bool:
    """The file is gone, is no longer text, or was cut short."""
    left = outcome.text
    if left is None or left == text:
        return left is None
    return not left.strip() or (outcome.status is None and text.startswith(left))


def _is_work_of(tool: Tool, source: Source, found: str) -> bool:
    """If someone else saved the file while the tool ran, a copy comes out differently."""
    if found == source.text:
        return True
    return tool.takes_copies and tool.try_on(source, source.text)[0].text == found
