"""The guide's table of events, which repeats hookkit's."""

from hookkit.events import EVENTS, PERMISSION, Event
from hookshelf.sync.readmes import TABLE, replace_in_section, table_line

GUIDE = "docs/writing-a-hook.md"
_HEADER = ["Event", "When", "The matcher tests", "Replies", "Default timeout"]


def with_events(guide: str) -> str:
    rows = [table_line(_row(name, event)) for name, event in EVENTS.items()]
    lines = [table_line(_HEADER), "|---" * len(_HEADER) + "|", *rows, ""]
    return replace_in_section(guide, "Events", TABLE, "\n".join(lines))


def _row(name: str, event: Event) -> list[str]:
    applies = {
        "deny": event.refusal is not None,
        "ask": event.refusal == PERMISSION,
        "tell_claude": event.tells_claude,
        "tell_user": event.tells_user,
    }
    replies = ", ".join(f"`{reply}`" for reply in applies if applies[reply])
    field = f"`{event.matches}`" if event.matches else ""
    values = f": {', '.join(event.values)}" if event.values else ""
    return [f"`{name}`", event.when, field + values, replies, f"{event.timeout:g} s"]
