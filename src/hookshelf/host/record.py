"""What happened in a session: what the model was sent, what hooks did, what the user saw."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from hookshelf.host.hook_runs import HookRun

REFUSED = re.compile(r"PreToolUse:\S+ hook error: ")


def strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings_in(item)


@dataclass
class Request:
    """One request, as it would have left the machine."""

    body: dict[str, Any]

    @cached_property
    def text(self) -> str:
        """Every string in the request, free of JSON's escapes."""
        return "\n".join(strings_in(self.body))

    def blocks(self, kind: str) -> Iterator[dict[str, Any]]:
        for message in self.body.get("messages", []):
            content = message["content"]
            blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content
            yield from (block for block in blocks if block["type"] == kind)

    def passage(self, text: str) -> str:
        """Return the latest block of conversation that holds `text`, or an empty string."""
        found = [each for each in strings_in(self.body.get("messages")) if text in each]
        return found[-1] if found else ""


@dataclass(frozen=True)
class ToolResult:
    """A tool's result as the model got it."""

    tool: str = ""
    input: dict[str, Any] = field(default_factory=dict)
    text: str = ""
    is_error: bool = False
    call_id: str = ""
    # Claude Code marks a refusal in the text for most tools, but not for Monitor.
    logged_as_refused: bool = False

    @property
    def refusal(self) -> str:
        """The reason for which a hook stopped the call, or an empty string."""
        if self.is_error and (mark := REFUSED.match(self.text)):
            return self.text[mark.end() :]
        return self.text if self.logged_as_refused else ""


@dataclass(frozen=True)
class Record:
    requests: list[Request]
    results: list[ToolResult]
    hooks: list[HookRun]
    messages: list[str]
    seconds: float

    def sent(self, text: str) -> bool:
        """Tell whether any request holds `text`."""
        return any(text in request.text for request in reversed(self.requests))

    @property
    def context(self) -> list[str]:
        """What hooks said to Claude beside tool results, if it really reached a request."""
        return [text for run in self.hooks for text in run.for_claude if self.sent(text)]

    @property
    def hook_errors(self) -> list[str]:
        return [f"{run.name}: {run.error}" for run in self.hooks if run.error]

    def since(self, earlier: "Record") -> "Record":
        """Return what was added after `earlier`, a record of the same session."""
        return Record(
            self.requests[len(earlier.requests) :],
            self.results[len(earlier.results) :],
            self.hooks[len(earlier.hooks) :],
            self.messages[len(earlier.messages) :],
            self.seconds - earlier.seconds,
        )
