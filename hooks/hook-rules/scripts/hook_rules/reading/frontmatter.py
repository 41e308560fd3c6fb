"""Splits a rule file into keys and a message.

It looks like YAML and is not: a value is the rest of its line, so that a regular expression needs
no quotes. A YAML reader refuses or changes the patterns of real rule files.
"""

from __future__ import annotations

import re
from typing import NamedTuple

_KEY = re.compile(r"""["']?([\w.-]+)["']?[ \t]*:(.*)""", re.DOTALL)
_BLOCK_SIGN = re.compile(r"[|>][+-]?(?:\s+#.*)?")
_ITEM = re.compile(r"-(?:\s+|$|(?=field:))")
CONDITION_KEYS = ("field", "operator", "pattern", "value")


class Malformed(Exception):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(problem)
        self.line = line


class Line(NamedTuple):
    number: int
    indent: int
    text: str

    @property
    def is_blank(self) -> bool:
        return not self.text or self.text.startswith("#")


class Entry(NamedTuple):
    """A key, the rest of its line, and the lines that belong under it."""

    key: str
    line: int
    rest: str
    below: list[Line]

    @property
    def block(self) -> str | None:
        """The text under a `|` or a `>`."""
        filled = [line for line in self.below if line.text]
        if not (_BLOCK_SIGN.fullmatch(self.rest) and filled):
            return None
        margin = filled[0].indent
        lines = [
            " " * (line.indent - margin) + line.text
            for line in self.below
            if line.indent >= margin or not line.is_blank or not line.text
        ]
        return ("\n" if self.rest[0] == "|" else " ").join(lines).strip() or None

    @property
    def raw(self) -> str:
        """The value as written, on the key's line or the next."""
        return self.rest or " ".join(line.text for line in self.below if not line.is_blank)


def split(text: str) -> tuple[list[Line], str]:
    """The lines between the two `---`, and the message after them."""
    written = re.split(r"\r\n|\r|\n", text)
    lines = [
        Line(number, len(line.expandtabs(2)) - len(line.expandtabs(2).lstrip()), line.strip())
        for number, line in enumerate(written, 1)
    ]
    first = next((line for line in lines if line.text), lines[0])
    if first.text != "---":
        raise Malformed(first.number, "a rule starts with a line `---`. Add it, or rename the file")
    for line in lines[first.number :]:
        if re.fullmatch("-{3,}", line.text) and line.indent <= first.indent + 1:
            message = "\n".join(written[line.number :]).strip()
            return lines[first.number : line.number - 1], message
    raise Malformed(first.number, "the keys never end. Add a line `---` before the message")


def entries(lines: list[Line]) -> tuple[list[Entry], list[Line]]:
    """The keys, and the lines that belong to none."""
    found: list[Entry] = []
    stray = []
    margin = 0
    for line in lines:
        key = _KEY.match(line.text)
        if found and _belongs(line, found[-1], margin, key[1].lower() if key else None):
            found[-1].below.append(line)
        elif key:
            margin = line.indent
            found.append(Entry(key[1].lower(), line.number, key[2].strip(), []))
        elif not line.is_blank:
            stray.append(line)
    return found, stray


def _belongs(line: Line, entry: Entry, margin: int, key: str | None) -> bool:
    opens = not entry.rest or entry.rest.startswith("#") or bool(_BLOCK_SIGN.fullmatch(entry.rest))
    if line.is_blank or (line.indent > margin and (opens or not key)):
        return True
    if entry.key == "conditions" and key in CONDITION_KEYS and entry.below:
        # A condition's keys may be as unindented as its dash, but then all of them are.
        previous = next((above for above in reversed(entry.below) if not above.is_blank), None)
        return (
            previous is not None and previous.indent <= margin and "pattern:" not in previous.text
        )
    return opens and bool(_ITEM.match(line.text))


def items(entry: Entry) -> list[list[Line]]:
    """The lines of each list item under a key, without the dash."""
    found: list[list[Line]] = []
    dash_indent = None
    for line in entry.below:
        dash = _ITEM.match(line.text)
        if dash and (dash_indent is None or line.indent <= dash_indent or "field:" in line.text):
            dash_indent = line.indent
            found.append([Line(line.number, line.indent + dash.end(), line.text[dash.end() :])])
        elif found:
            found[-1].append(line)
        elif not line.is_blank:
            found.append([line])
    return found


def choices(entry: Entry) -> list[Entry]:
    """Each item if the value is a list, or else the value itself."""
    first = next((line.text for line in entry.below if not line.is_blank), "")
    if entry.rest[:1] not in ("", "#") or not _ITEM.match(first):
        return [entry]
    return [Entry(entry.key, head.number, head.text, rest) for head, *rest in items(entry)]
