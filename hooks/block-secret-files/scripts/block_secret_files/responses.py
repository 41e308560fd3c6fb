"""The text in a tool's input or response, whatever its shape."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Iterator, Mapping

SHELLS = ("Bash", "PowerShell", "Monitor")
EDITORS = ("Write", "Edit", "MultiEdit", "NotebookEdit")
_NO_PATHS = ("content", "old_string", "new_string", "new_source", "description", "prompt")
_PICTURES = ("image", "audio", "pdf", "base64")
_FAILURES = ("Exit code", "<tool_use_error>", "<error>", "Error", "Command ", "[Request")


def strings(node: Any, key: str = "") -> Iterator[tuple[str, str]]:
    """Each (text, the key that it stands under). A picture's base64 is not text."""
    if isinstance(node, str):
        yield node, key
    elif isinstance(node, list):
        for item in node:
            yield from strings(item, key)
    elif isinstance(node, dict) and not _is_picture(node):
        for name, value in node.items():
            yield from strings(value, name)


def with_strings(node: Any, change: Callable[[str, str], str], key: str = "") -> Any:
    """The same shape, with each of its `strings` changed."""
    if isinstance(node, str):
        return change(node, key)
    if isinstance(node, list):
        return [with_strings(item, change, key) for item in node]
    if isinstance(node, dict) and not _is_picture(node):
        return {name: with_strings(value, change, name) for name, value in node.items()}
    return node


def text_of(node: Any) -> str:
    return "\n".join([text for text, _ in strings(node)])


def may_have_failed(call: Mapping[str, Any]) -> bool:
    """Whether a call in a batch may have skipped PostToolUse. Only its text tells."""
    if call.get("tool_name") not in (*SHELLS, *EDITORS, "Read", "Grep", "Glob"):
        return True
    return text_of(call.get("tool_response")).startswith(_FAILURES)


def _is_picture(node: dict[str, Any]) -> bool:
    has_data = "data" in node or "file" in node or "source" in node
    return (has_data and node.get("type") in _PICTURES) or node.get("isImage") is True


def naming(tool_input: Any) -> list[str]:
    """The parts of a call's input that may name files."""
    return [text for text, key in strings(tool_input) if key not in _NO_PATHS]
