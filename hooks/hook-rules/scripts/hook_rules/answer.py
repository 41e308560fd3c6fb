"""Turns the rules that fired, and the problems met on the way, into one reply."""

from __future__ import annotations

from hook_rules.store import PLUGIN
from hookkit.replies import ask, combine, deny, tell_claude, tell_user
from hookkit.state import State
from hookkit.text import one_line, shorten

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Mapping

    from hook_rules.model import Rule
    from hookkit.replies import Reply

# Below the host's limit on one string, with room for the problems beside the messages.
_ROOM = 9_000


def answer(
    event: Mapping[str, Any],
    fired: list[Rule],
    undecided: list[tuple[Rule, str]],
    problems: list[str],
) -> Reply | None:
    name = event["hook_event_name"]
    cut_off = [(rule, f"{one_line(rule['path'], 500)}:{reason}") for rule, reason in undecided]
    unchecked = [
        ask(f"The rule {rule['name']} could not check this call. {problem}")
        for rule, problem in cut_off
        if rule["action"] != "warn" and name == "PreToolUse"
    ]
    state = State(PLUGIN, str(event.get("session_id")))
    untold = [text for text in (*(p for _, p in cut_off), *problems) if not state.has(text)]
    return combine(state.tell_once(untold), *_verdicts(name, fired), *unchecked)


def _action_on(event_name: str, rule: Rule) -> str:
    """Only a tool call can be put to the user. Elsewhere `ask` warns."""
    return "warn" if rule["action"] == "ask" and event_name != "PreToolUse" else rule["action"]


def _verdicts(event_name: str, fired: list[Rule]) -> list[Reply]:
    actions = {_action_on(event_name, rule) for rule in fired}
    verdict = next((action for action in ("block", "ask") if action in actions), None)
    deciding = _messages([rule for rule in fired if rule["action"] == verdict], [])
    warnings = _messages([rule for rule in fired if rule["action"] != verdict], deciding)
    replies = []
    if deciding:
        replies.append((deny if verdict == "block" else ask)(_fitted(deciding)))
    if warnings and not (verdict and event_name == "UserPromptSubmit"):
        replies.append(tell_claude(_fitted(warnings)))
        if event_name != "Stop":  # There the host shows it to the user itself.
            replies.append(tell_user(_fitted(warnings)))
    return replies


def _messages(rules: list[Rule], said: list[str]) -> list[str]:
    texts = dict.fromkeys(f"**[{rule['name']}]**\n{rule['message']}" for rule in rules)
    return [text for text in texts if text not in said]


def _fitted(messages: list[str]) -> str:
    """Long messages share the room, so that none pushes another out."""
    room, share = _ROOM, _ROOM
    for done, length in enumerate(sorted(map(len, messages))):
        share = room // (len(messages) - done)
        room -= min(length, share) + 2
    return "\n\n".join(shorten(message, max(share, 40)) for message in messages)
