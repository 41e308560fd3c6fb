"""Whether this repository's READMEs say what the plugins do. Wording and layout are free."""

import glob
import json
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from hookshelf.findings import Finding, Location, error
from hookshelf.marketplace import KINDS, TEMPLATE
from hookshelf.validate.documents import read_text
from hookshelf.validate.folder import Folder
from hookshelf.validate.house import SYNC

# Each section, and the headings that count as it.
SECTIONS = {
    "What it does": "what it does",
    "What it does not do": "what it (?:does not|doesn't) do",
    "Install": "install|installation|installing",
    "Options": "options|configur(?:e|ation)|settings",
    "Manual install": "manual install(?:ation)?",
    "Test it": "test it|testing",
    "Disable": "disable(?: it)?|uninstall",
}
_SECTION = re.compile(r"\n## (.*)((?:\n(?!## ).*)*)")
_ROW = re.compile(rf"\|[^|]*\]\((?:\./)?((?:{'|'.join(KINDS)})/[^/)#]+)")


def check_tables(root: Path, plugins: list[Folder]) -> Iterator[Finding]:
    file = root / "README.md"
    text = yield from read_text(file)
    if text is None:
        return
    unlisted = {
        f"{plugin.root.parent.name}/{plugin.root.name}": plugin
        for plugin in plugins
        if plugin.root.name != TEMPLATE
    }
    for number, line in enumerate(text.split("\n"), 1):
        if not (row := _ROW.match(line)):
            continue
        if plugin := unlisted.pop(row[1], None):
            shown = set(re.findall(r"`(\w+)`", line.rstrip("| ").rpartition("|")[2]))
            events = set(_standard_hooks(plugin) or shown)
            if shown and shown != events:
                problem = f"The row's events are not those of {plugin.name}'s hooks.json."
                yield error(Location(file, number), "readme", problem, SYNC)
        elif not (root / row[1]).is_dir():
            problem = f"This row links to `{row[1]}`, which is not there."
            yield error(Location(file, number), "readme", problem, SYNC)
    for folder in unlisted:
        problem = f"No table has a row for `{folder}`, so users do not find it."
        yield error(Location(file), "readme", problem, SYNC)


def check_readme(plugin: Folder) -> Iterator[Finding]:
    file = plugin.root / "README.md"
    if not plugin.has("README.md"):
        problem = "The plugin has no README, so users cannot tell what it does."
        yield error(Location(file), "readme", problem, "Copy the template's, and fill it in.")
        return
    text = yield from read_text(file)
    if text is None:
        return
    sections = list(_SECTION.finditer(f"\n{text}"))
    for name, headings in SECTIONS.items():
        named = re.compile(headings, re.IGNORECASE).fullmatch
        section = next((section for section in sections if named(section[1].strip())), None)
        if section is None or not section[2].strip():
            problem = f"The README has no `## {name}`, which users look for in every plugin."
            yield error(Location(file), "readme", problem, "Write that section.")
        elif name == "Manual install":
            where = Location(file, text.count("\n", 0, section.start()) + 1)
            yield from _check_manual_install(section[2], where, plugin)


def _standard_hooks(plugin: Folder) -> dict[str, object] | None:
    """The events of a hook plugin's hooks/hooks.json."""
    found = (events for events in plugin.hooks if events.file == plugin.root / "hooks/hooks.json")
    events = next(found, None)
    usable = events and isinstance(events.value, dict) and plugin.root.parent.name == "hooks"
    return events.value if events and usable else None


def _check_manual_install(section: str, where: Location, plugin: Folder) -> Iterator[Finding]:
    blocks = re.findall(r"(?ms)^```\w*\n(.*?)^```", section)
    if hooks := _standard_hooks(plugin):
        agrees = any(_same(hooks, _hooks_in(block)) for block in blocks)
    elif plugin.has("scripts/run.py"):
        commands = [monitor["command"].text for monitor in plugin.monitors]
        lines = [line for block in blocks for line in block.splitlines()]
        agrees = all(any(_same(command, line) for line in lines) for command in commands)
    else:
        agrees = bool(blocks)
    if not agrees:
        problem = "No code block here installs what the plugin itself runs."
        yield error(where, "readme", problem, f"Add a json or sh block if there is none. {SYNC}")


def _hooks_in(block: str) -> object:
    try:
        return json.loads(block)["hooks"]
    except (ValueError, LookupError, TypeError, RecursionError):
        return None


def _same(wanted: object, shown: object) -> bool:
    """Equal, except that any text may stand for a placeholder."""
    if isinstance(wanted, dict) and isinstance(shown, dict):
        return wanted.keys() == shown.keys() and all(_same(wanted[k], shown[k]) for k in wanted)
    if isinstance(wanted, list) and isinstance(shown, list):
        return len(wanted) == len(shown) and all(map(_same, wanted, shown))
    if isinstance(wanted, str) and isinstance(shown, str):
        literal = re.split(r"\$\{?CLAUDE_\w+\}?|\$\{user_config\.\w+\}", wanted)
        if len(literal) > 1:
            return fnmatchcase(shown, "*".join(map(glob.escape, literal)))
    return wanted == shown
