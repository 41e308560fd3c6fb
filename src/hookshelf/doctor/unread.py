"""Places where a user may expect Claude Code to look for hooks, and where it does not."""

import os
import shlex
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from hookkit import places
from hookshelf.doctor.hooks import Hook
from hookshelf.doctor.settings import repository_root
from hookshelf.findings import Finding, Location, notice, warning
from hookshelf.validate.documents import load_json, result_of
from hookshelf.validate.hooks import handlers


def check_unread(project: Path, hooks: list[Hook]) -> Iterator[Finding]:
    config = Path(places.claude_config()).absolute()
    if os.environ.get("CLAUDE_CONFIG_DIR") and not os.path.isdir(config):
        problem = "CLAUDE_CONFIG_DIR names no folder, so there are no user settings or plugins."
        yield warning(Location(config), "config-dir", problem, "Mend the variable, or unset it.")
    yield from _check_above(project)
    registered = [hook.node.value for hook in hooks]
    for folder, name in product((config, project / ".claude"), ("hooks.json", "hooks/hooks.json")):
        content = result_of(load_json(folder / name))
        listed = handlers(content["hooks"]) or handlers(content)
        if any(handler.node.value not in registered for handler in listed):
            problem = "Claude Code reads such a file only in a plugin, so these hooks never run."
            fix = f"Put them under `hooks` in {folder / 'settings.json'}."
            yield warning(Location(content.file), "layout", problem, fix)


def _check_above(project: Path) -> Iterator[Finding]:
    root = repository_root(project)
    for folder in project.parents:
        above = folder / ".claude"
        if above == project or (folder.is_relative_to(root) and os.path.isdir(above)):
            problem = f"Not examined: a session in {project} does not read its settings.json."
            command = shlex.join(["hookshelf", "doctor", str(folder)])
            fix = f"If you start Claude Code in {folder}, run `{command}`."
            yield notice(Location(above), "subfolder", problem, fix)
