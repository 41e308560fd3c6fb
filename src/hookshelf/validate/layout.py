"""Files that lie where Claude Code does not look, and links that an install breaks."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from hookshelf.findings import Finding, Location, error, warning
from hookshelf.marketplace import MANIFEST
from hookshelf.validate.components import HOOKS, MONITORS
from hookshelf.validate.documents import load_json
from hookshelf.validate.folder import Folder
from hookshelf.validate.programs import check_executable

# For each standard file, the places where it is put by mistake.
_MISPLACED = {
    HOOKS: r"(\.claude(-plugin)?/)?(hooks?/)?hooks?\.(jsonc?|ya?ml)",
    MONITORS: r"(\.claude(-plugin)?/)?(monitors?/|hooks/)?monitors?\.(jsonc?|ya?ml)",
    MANIFEST: r"(\.?claude[-_]plugins?/(manifest|plugins?)|plugin)\.json",
}


def check_layout(plugin: Folder, marketplace: Path) -> Iterator[Finding]:
    yield from _check_misplaced(plugin)
    for path, entry in plugin.paths.items():
        if entry.is_symlink():
            yield from _check_link(plugin.root / path, plugin, marketplace)
        elif path.startswith("bin/") and re.fullmatch(r"bin/[^/.]+", path) and entry.is_file():
            yield from check_executable(plugin.source(path))
    if plugin.has("settings.json"):
        settings = yield from load_json(plugin.root / "settings.json", bom_is_fatal=False)
        for key in ("hooks", "permissions", "statusLine", "env"):
            if key in settings:
                problem = f"A plugin's settings.json cannot set `{key}`, so this has no effect."
                fix = f"Move it to {HOOKS}." if key == "hooks" else "Tell users in the README."
                yield warning(settings[key].where, "ignored", problem, fix)


def _check_misplaced(plugin: Folder) -> Iterator[Finding]:
    keys = ("hooks", "monitors", "skills", "commands", "agents")
    declared = tuple(f"{path}/" for key in keys for path in plugin.declared_paths(key))
    for file in plugin.files:
        if file.endswith(".py") or f"{file}/".startswith(declared):
            continue
        # Beside the real file, another may be meant for another agent.
        homes = [
            home
            for home, places in _MISPLACED.items()
            if re.fullmatch(places, file, re.IGNORECASE) and not plugin.has(home)
        ]
        if nested := re.fullmatch(r"\.claude-plugin/((?:skills|commands|agents)/.*\.md)", file):
            homes = [nested[1]]
        if re.fullmatch(r"skill/[^/]+/SKILL\.md", file):
            homes = [file.replace("skill/", "skills/", 1)]
        for home in homes:
            problem = "Claude Code does not look for this file here, so it has no effect."
            yield error(Location(plugin.root / file), "layout", problem, f"Move it to {home}.")


def _check_link(link: Path, plugin: Folder, marketplace: Path) -> Iterator[Finding]:
    # An install from git follows a link within the marketplace; one from a local path does not.
    limit = plugin.root if plugin.house else marketplace
    target = os.readlink(link)
    if not os.path.exists(link):
        problem = f"This link leads to `{target}`, which is not there."
    elif os.path.isabs(target) or not link.resolve().is_relative_to(limit):
        problem = f"This link leads out of the plugin, to `{target}`, so an install can lose it."
    else:
        return
    yield error(Location(link), "link", problem, "Put the file itself in the plugin.")
