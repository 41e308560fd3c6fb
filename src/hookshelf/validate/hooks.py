"""The `hooks` object of a hooks.json, a manifest, a skill or a settings file."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from hookkit.events import EVENTS
from hookshelf.findings import Finding, did_you_mean, error, warning
from hookshelf.validate.documents import Node
from hookshelf.validate.matchers import check_if, check_matcher
from hookshelf.validate.shape import check_shape, near_miss

SESSION_END_SECONDS = 60


@dataclass(frozen=True)
class Handler:
    event: str
    matcher: str
    node: Node

    @property
    def in_background(self) -> bool:
        return self.node["async"].value is True or self.node["asyncRewake"].value is True


def handlers(events: Node) -> list[Handler]:
    return [
        Handler(event, group["matcher"].text, handler)
        for event, groups in events.members().items()
        for group in groups.elements()
        for handler in group["hooks"].elements()
    ]


def check_hooks(events: Node, *, in_skill: bool = False) -> Iterator[Finding]:
    """Shape and meaning, but not the programs that the handlers start."""
    yield from check_shape(events, "hooks", "events")
    for event, groups in events.members().items():
        if event not in EVENTS:
            yield _unknown_event(str(event), groups)
            continue
        for group in groups.elements():
            yield from check_matcher(group["matcher"], event)
        for empty in (groups, *(group["hooks"] for group in groups.elements())):
            if empty.value == []:
                problem = f"This list is empty, so nothing runs on {event}."
                yield warning(empty.where, "empty", problem, "Add a handler, or remove it.")
    yield from _check_watch_list(events)
    seen = set()
    for handler in handlers(events):
        identity = (handler.event, handler.matcher, json.dumps(handler.node.value, default=str))
        if identity in seen:
            problem = f"The same handler is already listed for {handler.event}."
            yield warning(handler.node.where, "duplicate", problem, "Remove one.")
        seen.add(identity)
        if handler.event in EVENTS:
            yield from _check_handler(handler, in_skill)


def _check_watch_list(events: Node) -> Iterator[Finding]:
    watchers = events["FileChanged"]
    matchers = {group["matcher"].text for group in watchers.elements()}
    may_add_paths = "SessionStart" in events or "CwdChanged" in events
    if matchers and matchers <= {"", "*", ".*"} and not may_add_paths:
        problem = "No matcher names a file, so nothing is watched and this never runs."
        yield warning(watchers.where, "matcher", problem, "Name the files, as in `.envrc|.env`.")


def _unknown_event(event: str, groups: Node) -> Finding:
    if event == "hooks":
        problem = "The events are wrapped in one `hooks` key too many, so none of them runs."
        return error(groups.where, "event", problem, "Put the events directly at this level.")
    report = error if near_miss(event, EVENTS) or not re.fullmatch(r"[A-Z]\w+", event) else warning
    problem = f"`{event}` is not a known event, so its hooks never run."
    fix = did_you_mean(event, EVENTS, f"The events are: {', '.join(EVENTS)}.")
    return report(groups.where, "event", problem, fix)


def _check_handler(handler: Handler, in_skill: bool) -> Iterator[Finding]:
    node, event = handler.node, handler.event
    kind, allowed = node["type"].text, EVENTS[event].handlers
    if kind in EVENTS["PreToolUse"].handlers and kind not in allowed:
        problem = f"{event} takes no {kind} handler, so this hook fails."
        yield error(node["type"].where, "handler-type", problem, f"Use {' or '.join(allowed)}.")
    yield from check_if(node["if"], handler.matcher, event)
    yield from _check_timeout(node["timeout"], event)
    if node["once"].value is True and not in_skill:
        problem = "`once` works only in a skill's frontmatter, so this hook runs every time."
        yield warning(node["once"].where, "ignored", problem, "Keep a marker file instead.")
    if node["shell"].text == "powershell" and "args" in node:
        problem = "With `args` there is no shell, so `shell` is ignored."
        yield warning(node["shell"].where, "ignored", problem, "Remove one of the two.")
    allowed_variables = [name.text for name in node["allowedEnvVars"].elements()]
    for header in node["headers"].members().values():
        for name in re.findall(r"\$\{?([A-Za-z_]\w*)(?![\w.])", header.text):
            if name not in allowed_variables:
                problem = f"`${name}` is not in `allowedEnvVars`, so the header is sent without it."
                yield error(header.where, "variable", problem, f"List `{name}` there.")


def _check_timeout(timeout: Node, event: str) -> Iterator[Finding]:
    seconds = timeout.number
    if seconds is None or seconds <= 0:
        return
    # Up to an hour can be meant, unless it is one of the round figures that milliseconds come in.
    if seconds > 3600 or (seconds >= 1000 and seconds % 500 == 0):
        problem = f"Timeouts are in seconds, so a stuck hook may run for {seconds // 60} minutes."
        yield error(timeout.where, "timeout", problem, f"Did you mean {seconds // 1000}?")
    elif seconds < 0.1:
        problem = f"After {seconds} seconds the hook is cancelled before it has started."
        yield warning(timeout.where, "timeout", problem, "Give it a few seconds.")
    elif event == "SessionEnd" and seconds > SESSION_END_SECONDS:
        problem = f"SessionEnd hooks are ended after {SESSION_END_SECONDS} seconds at the latest."
        yield warning(timeout.where, "timeout", problem, "Start long work as a detached process.")
