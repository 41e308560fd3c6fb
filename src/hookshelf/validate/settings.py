"""A settings file: its hooks, and the faults for which Claude Code drops all of it."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from pathlib import Path

from hookkit.events import EVENTS
from hookshelf.findings import Finding, error, warning
from hookshelf.validate.documents import Node, load_json
from hookshelf.validate.hooks import check_hooks
from hookshelf.validate.settings_commands import check_settings_commands, check_status_line
from hookshelf.validate.shape import check_shape, near_miss

# Claude Code skips a malformed or misplaced hook, but on these events it drops the whole file.
_GUARD_EVENTS = ("PreToolUse", "PermissionRequest")
_OUR_KEYS = ("hooks", "enabledPlugins", "pluginConfigs", "statusLine")


def open_settings(file: Path, project: Path | None) -> Generator[Finding, None, tuple[Node, bool]]:
    """Returns the content, and whether Claude Code ignores it."""
    content = yield from load_json(file, bom_is_fatal=False)
    faults = set(_fatal_faults(content))
    # Of a managed file, Claude Code keeps the parts that are valid.
    is_managed = file.name == "managed-settings.json" or file.parent.name == "managed-settings.d"
    fatal = set() if is_managed else faults
    for finding in {*faults, *check_hooks(content["hooks"]), *_lost_keys(content)}:
        yield _file_ignored(finding) if finding in fatal else finding
    yield from check_settings_commands(content["hooks"], project)
    yield from check_status_line(content["statusLine"], project)
    return content, content.value is None or any(fault.level == "error" for fault in fatal)


def _file_ignored(fault: Finding) -> Finding:
    verb = "ignores" if fault.level == "error" else "may ignore"
    problem = f"Claude Code {verb} this whole file, hooks and plugins too: {fault.problem}"
    return replace(fault, rule="settings-ignored", problem=problem)


def _fatal_faults(content: Node) -> Iterator[Finding]:
    yield from check_shape(content, "settings")
    hooks = content["hooks"]
    if not any(group.members() for group in hooks.elements()):
        guards = {e: hooks[e].value for e in _GUARD_EVENTS if hooks[e].value is not None}
        hooks = replace(hooks, value=guards)
    yield from (f for f in check_shape(hooks, "hooks", "events") if f.rule != "unknown-key")
    holders = [node for key, node in content.members().items() if key != "hooks"]
    for holder in (content, content["hooks"]["hooks"], *holders):
        yield from _misplaced(holder, _GUARD_EVENTS)


def _lost_keys(content: Node) -> Iterator[Finding]:
    yield from _misplaced(content, tuple(EVENTS))
    for key, node in content.members().items():
        meant = near_miss(key, _OUR_KEYS)
        # With an underscore in front, people turn a key off on purpose.
        if meant not in (None, key) and key[0].isalpha():
            problem = f"`{key}` is not a known setting, so it has no effect."
            report = error if node.members().keys() & EVENTS.keys() else warning
            yield report(node.where, "unknown-key", problem, f"Did you mean `{meant}`?")


def _misplaced(holder: Node, events: tuple[str, ...]) -> Iterator[Finding]:
    for key, groups in holder.members().items():
        has_hooks = any(
            "hooks" in g or (key in EVENTS and g.members()) for g in groups.one_or_many()
        )
        if has_hooks and near_miss(key, EVENTS) in events:
            problem = f"`{key}` is not directly under the top-level `hooks`, so it never runs."
            yield error(groups.where, "event", problem, "Move it there, or out of this file.")
