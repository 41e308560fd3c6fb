"""An instruction file's lines, and the code, links and imports in each."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Iterator

IGNORE_MARK = "audit: ignore"

_FENCE = re.compile(r"[\s>]*(`{3,20}|~{3,20})(?!.*`)\s*(\S*)")
_CODE_SPAN = re.compile(r"``(.{1,500}?)``|`([^`]{1,500})`")
_LINK = re.compile(r"\]\((?:<([^<>]{1,300})>|([^\s()]{1,300}))(?: \"[^\"]{0,200}\")?\)")
_IMPORT = re.compile(r"(?<![^\s*])@((?:\\ |[\w./~-])+)")
_INLINE_COMMENT = re.compile(r"(?<!`)<!--.{0,500}?-->")
_SHELL_LANGUAGES = {"", "sh", "bash", "zsh", "shell", "console", "shell-session", "powershell"}


@dataclass(frozen=True)
class Line:
    """`language` is None outside a code block. Comments are gone from `text`, as for Claude."""

    number: int
    text: str
    language: str | None
    is_ignored: bool

    @property
    def prose(self) -> str:
        return "" if self.language is not None else _CODE_SPAN.sub(" ", self.text)

    @property
    def code(self) -> list[str]:
        """The code spans, or the whole of a line in a shell block."""
        if self.language is None:
            return [(double or single).strip() for double, single in _CODE_SPAN.findall(self.text)]
        return [self.text.strip()] if self.language in _SHELL_LANGUAGES else []

    @property
    def links(self) -> list[str]:
        return [bracketed or bare for bracketed, bare in _LINK.findall(self.prose)]

    @property
    def imports(self) -> list[str]:
        return [name.replace("\\ ", " ").rstrip(".") for name in _IMPORT.findall(self.prose)]


def read_lines(text: str) -> Iterator[Line]:
    """Every line that Claude is given: one that holds only a comment is left out."""
    fence, language, in_comment = "", "", False
    for number, raw in enumerate(text.rstrip().split("\n") if text.strip() else (), 1):
        marker = None if in_comment else _FENCE.match(raw)
        is_ignored = IGNORE_MARK in raw
        if marker and not fence:
            fence, language = marker[1], marker[2].lower()
            yield Line(number, raw, "fence", is_ignored)
        elif marker and marker[1].startswith(fence) and not marker[2]:
            fence = ""
            yield Line(number, raw, "fence", is_ignored)
        elif fence:
            yield Line(number, raw, language, is_ignored)
        else:
            was_in_comment = in_comment
            shown, in_comment = _without_comments(raw, in_comment)
            if shown.strip() or not (raw.strip() or was_in_comment):
                yield Line(number, shown, None, is_ignored)


def _without_comments(line: str, in_comment: bool) -> tuple[str, bool]:
    """The line's text, and whether a comment is still open at its end."""
    if in_comment or line.lstrip().startswith("<!--"):
        _, closed, rest = line.partition("-->")
        return rest, not closed
    return _INLINE_COMMENT.sub("", line) if "-->" in line else line, False
