"""A lesson, and its line in the inbox."""

from __future__ import annotations

COMMAND = "command"
CORRECTION = "correction"
SEARCH = "repeated search"


class Lesson:
    """`subject` is the command that worked, the user's words or the pattern.

    `detail` is the command that failed, the call that was rejected or the number of searches.
    """

    def __init__(self, kind: str, subject: str, detail: str = "") -> None:
        self.kind = kind
        self.subject = subject
        self.detail = detail

    @property
    def line(self) -> str:
        if self.kind == COMMAND:
            text = f"{_code(self.subject)} works here; {_code(self.detail)} failed first"
        elif self.kind == SEARCH:
            text = f"looked for {_code(self.subject)} {self.detail} times"
        else:
            text = self.subject + (f" (rejected {_code(self.detail)})" if self.detail else "")
        return f"- [{self.kind}] {text}"


def identity(line: str) -> str:
    """What two inbox lines share if they teach the same, whatever their case, counts and dates."""
    kind, _, text = line.lower().partition("[")[2].partition("]")
    if kind == SEARCH:
        text = text.rpartition("`")[0] or text
    text = text.partition(" works here; " if kind == COMMAND else " (rejected `")[0]
    return f"{kind}:{''.join(filter(str.isalnum, text))}"


def _code(text: str) -> str:
    return f"`` {text} ``" if "`" in text else f"`{text}`"
