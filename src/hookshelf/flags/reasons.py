"""Why something is flagged, and what to make sure of."""

from dataclasses import dataclass
from enum import Enum


class Reason(Enum):
    NETWORK = "Reaches the network", "Check what is sent, where to, and that the README says so."
    CREDENTIALS = "Reads credentials", "Check that they are needed, and never shown, kept or sent."
    SHELL = "Runs a shell or evaluates text", "Check that no outside text can become code."
    PROGRAM = "Runs a program", "Check which one, and that a repository cannot choose it."
    BLOB = "Decodes or holds a blob", "Ask for the content in a form that can be read."
    DOWNLOAD_AND_RUN = "Downloads and runs code", "Code that nobody reviewed is not accepted."
    DELETE = "Deletes files", "Check that it can delete only what the plugin made."
    WRITE = "May write outside the plugin's data", "Check where, and that the README says so."
    SETTINGS = "Names Claude Code's settings", "Check that it only reads them."
    ALLOW = "Allows or rewrites a call", "A plugin must not get round the user's permission rules."
    NEW_EVENT = "Runs on a new occasion", "Check that the plugin needs what it sees there."
    WIDER_MATCHER = "Sees more calls than before", "Check that the plugin needs them."
    UNREADABLE = "Cannot be reviewed as text", "Ask for the source, or where the file comes from."
    LINK = "Points to content that is elsewhere", "Check where it leads."
    HIDDEN_UNICODE = "Has hidden or look-alike characters", "Ask for them to be written as escapes."
    CHECKS = (
        "Changes the checks",
        "This run used the changed checks: read them before you trust it.",
    )
    VENDOR = "Differs from hookkit's source", "Read it as the plugin's own code."

    def __init__(self, problem: str, advice: str) -> None:
        self.problem = problem
        self.advice = advice

    @property
    def rule(self) -> str:
        return self.name.lower().replace("_", "-")


@dataclass(frozen=True)
class Flag:
    """`line` is 0 for the whole file, and `last_line` is where a longer expression ends."""

    reason: Reason
    evidence: str
    line: int = 0
    last_line: int = 0

    @property
    def lines(self) -> range:
        return range(self.line, max(self.line, self.last_line) + 1)
