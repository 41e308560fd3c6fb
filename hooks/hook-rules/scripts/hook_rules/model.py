"""The shape of a parsed rule, for type checkers only. It is plain JSON, so it loads quickly."""

from __future__ import annotations

from typing import TypedDict


class Condition(TypedDict):
    """`test` is the operator without `not_`. One of `patterns` must pass it, or none if negated.

    An empty `field` is the shorthand: whatever the event is mainly about. `literals` are those of
    `hookkit.literals`.
    """

    line: int
    field: str
    test: str
    negated: bool
    patterns: list[str]
    literals: list[str]


class Rule(TypedDict):
    """`root` is its project, empty for the user's own. `tools` is empty with no `tool_matcher`."""

    path: str
    root: str
    name: str
    events: list[str]
    action: str
    tools: list[str]
    conditions: list[Condition]
    message: str
