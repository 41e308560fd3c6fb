"""Flags a plugin's configuration where it runs on more occasions than before."""

import json
from collections.abc import Iterator
from typing import Any

from hookkit.events import EVENTS
from hookkit.matchers import exact_names
from hookshelf.flags.reasons import Flag, Reason
from hookshelf.pull_request.snapshot import as_object, line_of, objects_in, parse_json

_EVERYTHING = ("", "*", ".*")
# A matcher, and a handler's `if`.
_Filter = tuple[str, str]


def flag_reach(old_content: bytes, new_content: bytes) -> Iterator[Flag]:
    """For hooks.json, monitors.json, the catalog, and a manifest that holds the same inline."""
    old, new = parse_json(old_content), parse_json(new_content)
    text = new_content.decode(errors="replace")
    for reason, evidence, key in (*_hooks(old, new), *_others(old, new)):
        yield Flag(reason, evidence, line_of(text, json.dumps(key)))


def _hooks(old: object, new: object) -> Iterator[tuple[Reason, str, str]]:
    before = _filters(old)
    for event, filters in _filters(new).items():
        if not before.get(event):
            matchers = ", ".join(sorted({matcher for matcher, _ in filters if matcher}))
            yield Reason.NEW_EVENT, f"{event} {matchers}".strip(), event
            continue
        for matcher, condition in filters:
            if not _is_covered(matcher, condition, before[event], event):
                yield Reason.WIDER_MATCHER, f"{event} {matcher or '*'} {condition}".strip(), event


def _others(old: object, new: object) -> Iterator[tuple[Reason, str, str]]:
    for name, when in sorted(_monitors(new) - _monitors(old)):
        yield Reason.NEW_EVENT, f"monitor {name} ({when})", name
    for name in sorted(_servers(new) - _servers(old)):
        yield Reason.NEW_EVENT, f"MCP server {name}", name
    for name, source in sorted(_remote_sources(new) - _remote_sources(old)):
        yield Reason.LINK, source, name


def _filters(config: object) -> dict[str, list[_Filter]]:
    hooks = as_object(as_object(config).get("hooks"))
    return {
        event: [
            (str(group.get("matcher") or ""), str(handler.get("if") or ""))
            for group in objects_in(groups)
            for handler in objects_in(group.get("hooks"))
        ]
        for event, groups in as_object(hooks.get("hooks", hooks)).items()
    }


def _is_covered(matcher: str, condition: str, before: list[_Filter], event: str) -> bool:
    """A contributor's regular expression is compared as text: running it could take for ever."""
    earlier = [old for old, old_condition in before if old_condition in ("", condition)]
    if earlier and event in EVENTS and EVENTS[event].matches is None:
        return True
    if any(old in (*_EVERYTHING, matcher) for old in earlier):
        return True
    names = exact_names(matcher, event)
    known = {name for old in earlier for name in exact_names(old, event) or []}
    return names is not None and known.issuperset(names)


def _monitors(config: Any) -> set[tuple[str, str]]:
    inline = as_object(as_object(config).get("experimental")).get("monitors")
    monitors = [monitor for monitor in objects_in(inline or config) if "command" in monitor]
    return {(str(monitor.get("name")), str(monitor.get("when", "always"))) for monitor in monitors}


def _servers(config: object) -> set[str]:
    return set(as_object(as_object(config).get("mcpServers")))


def _remote_sources(config: object) -> set[tuple[str, str]]:
    entries = objects_in(as_object(config).get("plugins"))
    remote = [entry for entry in entries if isinstance(entry.get("source"), dict)]
    return {(str(entry.get("name")), json.dumps(entry["source"])) for entry in remote}
