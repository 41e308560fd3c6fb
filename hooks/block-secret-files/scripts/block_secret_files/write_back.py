"""Refuses a call that would write a mask where a real value was."""

from __future__ import annotations

from typing import TYPE_CHECKING

from block_secret_files import NAME, responses
from block_secret_files.project import FILE, file_type
from block_secret_files.scanner import Scanner, path_words
from hookkit.replies import deny
from hookkit.secrets.formats import FORMAT_NAMES
from hookkit.secrets.kinds import read_text
from hookkit.secrets.masking import mask_for, masks_in
from hookkit.shell import commands_of
from hookkit.shell.paths import absolute
from hookkit.text import listing

if TYPE_CHECKING:
    from block_secret_files.project import Project
    from hookkit.payloads import PreToolUse
    from hookkit.replies import Reply

# A new report may well quote a mask. A new script or settings file would be broken by one.
_PROSE = (".md", ".mdx", ".rst", ".txt", ".log", ".adoc")
_ONLY_READ = ("grep", "rg", "cat", "head", "tail", "ls", "wc", "echo", "printf", "gh", "diff")
_WRITERS = ("tee", "set-content", "add-content", "out-file")


def refuse_masks(event: PreToolUse, project: Project) -> Reply | None:
    given = event["tool_input"]
    new = [text for text, key in responses.strings(given) if not key.startswith(("old", "desc"))]
    masks = masks_in("\n".join(new))
    written, touched = _targets(event, project)
    scanner = Scanner(project, written + touched, "")
    known = {mask_for(name) for name in (*scanner.known.names.values(), *FORMAT_NAMES)}
    for path in written + touched:
        text = read_text(path)
        real = {mask_for(name) for _, _, name in scanner.find(text)}
        if path in written and not path.lower().endswith(_PROSE):
            real |= known - masks_in(text)
        if stand_ins := sorted(masks & real):
            return deny(
                f"{NAME}: this would write {listing(stand_ins)} into {project.shown(path)}. That "
                "is a mask, and the real value would be lost or missing. Change only the text "
                "around the value, with Edit, or have the code read it from the environment."
            )
    return None


def _targets(event: PreToolUse, project: Project) -> tuple[list[str], list[str]]:
    """The files that the call writes, and those that it may."""
    tool = event["tool_name"]
    if tool not in responses.SHELLS:
        named = [text for text, key in responses.strings(event["tool_input"]) if "path" in key]
        is_writer = tool in responses.EDITORS or "write" in tool or "edit" in tool
        return [project.absolute(path) for path in named if is_writer], []
    written: list[str | None] = []
    touched: list[str | None] = []
    for command in commands_of(event):
        outputs = [each for each in command.redirects if each.writes]
        written += [absolute(each.target, each.cwd) for each in outputs]
        if command.name.lower() in _WRITERS:
            written += [absolute(w, command.cwd) for w in command.args if w[:1] not in "-["][:1]
        if command.name not in _ONLY_READ and command.words[:2] != ["git", "commit"]:
            words = [*command.args, *path_words("\n".join([*command.args, command.stdin or ""]))]
            touched += [absolute(word, command.cwd) for word in words]
    return (
        [path for path in written if path and not path.startswith("/dev/")],
        [path for path in touched if path and file_type(path) == FILE],
    )
