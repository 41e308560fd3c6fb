"""Hooks that are registered twice."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from hookkit.matchers import exact_names
from hookkit.text import listing
from hookshelf.doctor.hooks import Hook
from hookshelf.doctor.ours import Own
from hookshelf.findings import Finding, notice, warning


def check_repeats(hooks: list[Hook], ours: list[Own]) -> Iterator[Finding]:
    yield from _plugins_twice([own for own in ours if own.runs])
    owners = {id(hook): own for own in ours for hook in own.hooks}
    alike: dict[Hashable, list[Hook]] = defaultdict(list)
    for hook in (hook for hook in hooks if hook.runs):
        earlier = alike[hook.event, hook.node["if"].text, _work(hook)]
        first = next((other for other in earlier if _overlap(other, hook)), None)
        earlier.append(hook)
        if first is None:
            continue
        own, other = owners.get(id(hook)), owners.get(id(first))
        is_reported = (own and other and own is not other) or _validate_reports(first, hook)
        # A plugin's inline commands are repeated with it, and one finding tells of that.
        if not is_reported and (hook.scripts or not (own or other)):
            yield _repeat(first, hook)


def _plugins_twice(running: list[Own]) -> Iterator[Finding]:
    for index, own in enumerate(running):
        if others := [o.label for o in running[:index] if o.shipped == own.shipped]:
            problem = f"{own.label} runs beside {listing(others)}, so all is done twice."
            fix = f"Run {own.install.removal}." if own.install else "Remove these hooks."
            yield warning(own.where, "twice", problem, fix)


def _work(hook: Hook) -> Hashable:
    """The same for two spellings of one command."""
    if not hook.scripts:
        return hook.action
    return tuple(hook.scripts), tuple(tuple(launch.arguments) for launch in hook.launches)


def _overlap(one: Hook, other: Hook) -> bool:
    if one.matcher == other.matcher or {one.matcher, other.matcher} & {"", "*", ".*"}:
        return True
    names, other_names = (exact_names(hook.matcher, hook.event) or [] for hook in (one, other))
    return not set(names).isdisjoint(other_names)


def _validate_reports(one: Hook, other: Hook) -> bool:
    facts = [(hook.node.file, hook.matcher, hook.node.value) for hook in (one, other)]
    return facts[0] == facts[1]


def _repeat(first: Hook, hook: Hook) -> Finding:
    place = f"{first.node.file}:{first.node.where.line}"
    problem = f"This {hook.event} hook is also at {place}"
    # Claude Code merges handlers that are written alike, unless they are of different plugins.
    if first.install is hook.install and first.action == hook.action:
        problem += ". It runs once, and removing one of the two does not turn it off."
        return notice(hook.node.where, "twice", problem, "Keep one of them.")
    return warning(hook.node.where, "twice", f"{problem}, so it runs twice.", "Remove one of them.")
