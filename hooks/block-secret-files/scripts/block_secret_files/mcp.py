"""MCP tools: the server is unknown, so a call is judged by its name and its path arguments."""

# ruff: noqa: SIM905
from __future__ import annotations

from block_secret_files import inventory, responses
from block_secret_files.project import (
    ARCHIVE,
    CHANGE,
    COPY,
    DELETE,
    FOLDER,
    MAX_PATHS,
    MOVE,
    SHOW,
    STAGE,
    Refused,
    TooMuchToCheck,
    file_type,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from block_secret_files.project import Project

_PATH_KEYS = "path file uri url source src dest target dir folder from location attachment".split()
_METADATA = frozenset("list ls tree info stat metadata exists glob find size checksum".split())
_ACTIONS = {
    **dict.fromkeys("read cat view open show head tail content contents text".split(), SHOW),
    **dict.fromkeys("write edit create update append patch replace insert save".split(), CHANGE),
    **dict.fromkeys("delete remove rm trash".split(), DELETE),
    **dict.fromkeys("move rename mv".split(), MOVE),
    **dict.fromkeys("copy cp upload send attach".split(), COPY),
    **dict.fromkeys("zip tar archive compress".split(), ARCHIVE),
    **dict.fromkeys("add stage".split(), STAGE),
}


def check_mcp(tool: str, given: dict[str, Any], project: Project) -> None:
    name = tool.rpartition("__")[2]
    words = "".join(f" {c.lower()}" if c.isupper() else c if c.isalnum() else " " for c in name)
    action = next((_ACTIONS[word] for word in words.split() if word in _ACTIONS), None)
    if not action and not _METADATA.isdisjoint(words.split()):
        return
    named = [(text, key) for text, key in responses.strings(given) if _is_path_key(key)]
    if len(named) > MAX_PATHS:
        raise TooMuchToCheck
    for text, key in named:
        path = project.absolute(_without_scheme(text[:4096]))
        if action in (DELETE, MOVE, COPY, ARCHIVE) and _is_source_folder(key, path):
            path = next(inventory.under(project, path), path)
        if project.kind(path):
            raise Refused(action or SHOW, path)


def _is_path_key(key: str) -> bool:
    return key == "to" or any(map(key.lower().__contains__, _PATH_KEYS))


def _is_source_folder(key: str, path: str) -> bool:
    is_destination = key == "to" or key.lower().startswith(("dest", "target", "new", "out"))
    return not is_destination and file_type(path) == FOLDER


def _without_scheme(text: str) -> str:
    if not text.startswith("file:"):
        return text
    from urllib.parse import unquote, urlsplit

    path = unquote(urlsplit(text).path)
    return path[1:] if path[2:3] == ":" else path
