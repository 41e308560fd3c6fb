"""How Claude Code tests a hook's `matcher`."""

from __future__ import annotations

import re

_NARROW_EVENTS = ("FileChanged", "StopFailure")


def exact_names(matcher: str, event: str) -> list[str] | None:
    """The names that a matcher lists, or None if the host reads it as a regular expression."""
    plain = r"[\w|]+" if event in _NARROW_EVENTS else r"[\w|,\- ]+"
    if not re.fullmatch(plain, matcher, re.ASCII):
        return None
    return [name.strip() for name in re.split(r"[|,]", matcher) if name.strip()]


def matches(matcher: str, event: str, value: str) -> bool:
    if matcher in ("", "*"):
        return True
    names = exact_names(matcher, event)
    return re.search(matcher, value) is not None if names is None else value in names
