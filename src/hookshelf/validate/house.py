"""This repository's own rules for a plugin's folder, manifest and catalog entry."""

import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from hookshelf.findings import Finding, Location, error, warning
from hookshelf.marketplace import KINDS, MANIFEST, TEMPLATE, holds_files
from hookshelf.new.names import package_name
from hookshelf.sync.vendor import HOOKKIT, VENDORED
from hookshelf.validate.documents import Node
from hookshelf.validate.folder import Folder
from hookshelf.validate.source import Source

SYNC = "Run `scripts/hookshelf.sh sync`."
_NUMBER = r"(0|[1-9]\d*)"
_SEMANTIC_VERSION = rf"{_NUMBER}\.{_NUMBER}\.{_NUMBER}(-[\w.-]+)?(\+[\w.-]+)?"
_SHOWN_TO_USERS = ("description", "displayName", "author", "license", "homepage", "repository")
_LEFT_OVER = re.compile(r"TODO\(template\)|my[-_]new[-_](?:hook|monitor)")


def house_folders(root: Path) -> list[Path]:
    """Each folder that is meant as a plugin or a template."""
    folders = (folder for kind in KINDS for folder in sorted(root.glob(f"{kind}/[!.]*")))
    return list(filter(holds_files, folders))


def check_sources(listed: list[Folder], folders: set[Path]) -> Iterator[Finding]:
    for entry in (plugin.entry for plugin in listed if plugin.root not in folders):
        problem = "This is no plugin folder in hooks/ or monitors/, so users get unchecked code."
        yield error(entry["source"].where, "catalog", problem, "Point it at the plugin's folder.")


def check_house_rules(plugin: Folder, catalog: Node) -> Iterator[Finding]:
    yield from _check_manifest(plugin)
    yield from _check_vendored(plugin)
    kind = plugin.root.parent.name
    if not any(node.value for node in (plugin.hooks if kind == "hooks" else plugin.monitors)):
        problem = f"No {kind} are loaded from this plugin, so it does nothing."
        where = Location(plugin.root / kind / f"{kind}.json")
        yield error(where, "layout", problem, f"Declare them in {kind}/{kind}.json.")
    if plugin.root.name != TEMPLATE:
        yield from _check_listing(plugin, catalog)
        yield from _check_left_overs(plugin)
    elif plugin.entry.value is not None:
        problem = "Users would be offered the template as a plugin."
        yield error(plugin.entry.where, "catalog", problem, "Remove the entry.")


def _check_manifest(plugin: Folder) -> Iterator[Finding]:
    manifest = plugin.manifest
    if not plugin.has(MANIFEST):
        problem = "The plugin has no manifest, so it has no version and users get no updates."
        yield error(manifest.where, "manifest", problem, "Copy the template's, and fill it in.")
    if not isinstance(manifest.value, dict):
        return
    if not re.fullmatch(_SEMANTIC_VERSION, manifest["version"].text):
        problem = "Users get an update only when the version rises, and this cannot be compared."
        yield error(manifest["version"].where, "manifest", problem, "Give one such as `1.0.0`.")
    if not manifest["description"].text.strip():
        problem = "Without a description, users cannot tell what they would install."
        yield error(manifest["description"].where, "manifest", problem, "Add one sentence.")


def _check_listing(plugin: Folder, catalog: Node) -> Iterator[Finding]:
    name, folder, entry = plugin.manifest["name"], plugin.root.name, plugin.entry
    if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", folder):
        problem = f"`{folder}` is not in kebab-case, which Claude Code asks of a plugin's name."
        yield error(name.where, "name", problem, "Rename the folder and the plugin.")
    elif name.text and name.text != folder and not _LEFT_OVER.fullmatch(name.text):
        problem = f"The plugin is called `{name.text}`, but its folder `{folder}`."
        yield error(name.where, "name", problem, "Give both the same name.")
    if entry.value is None and catalog.value is not None:
        problem = f"The catalog does not list `{folder}`, so nobody can install it."
        yield error(catalog["plugins"].where, "catalog", problem, SYNC)
    for key in _SHOWN_TO_USERS:
        if (
            key in entry
            and key in plugin.manifest
            and entry[key].value != plugin.manifest[key].value
        ):
            problem = f"The manifest gives another `{key}`, so users are told two things."
            fix = SYNC if key == "description" else "Make the two agree, or keep the manifest's."
            yield warning(entry[key].where, "catalog", problem, fix)


def _check_left_overs(plugin: Folder) -> Iterator[Finding]:
    for path in plugin.paths:
        if found := _LEFT_OVER.search(path.rpartition("/")[2]):
            yield _left_over(found[0], Location(plugin.root / path), plugin.root.name)
    for path in plugin.files:
        if not path.startswith(VENDORED):
            yield from _left_overs_in(plugin.source(path), plugin.root.name)


def _left_overs_in(source: Source, name: str) -> Iterator[Finding]:
    if "TODO(" not in source.text and not re.search("new[-_]", source.text):
        return
    for found in _LEFT_OVER.finditer(source.text):
        yield _left_over(found[0], source.at(found), name)


def _left_over(text: str, where: Location, name: str) -> Finding:
    own = package_name(name) if "_" in text else name
    fix = "Fill it in, and remove the mark." if "TODO" in text else f"Change it to `{own}`."
    return error(where, "placeholder", f"`{text}` is left over from the template.", fix)


def _check_vendored(plugin: Folder) -> Iterator[Finding]:
    """A module that is missing from the copy is found by the check of imports."""
    for path in plugin.files:
        if path.startswith(f"{VENDORED}/"):
            copy = plugin.source(path)
            if copy.text != _original(path.removeprefix(f"{VENDORED}/")):
                problem = "This copy differs from src/hookkit, so users run code that is untested."
                yield error(Location(copy.file), "vendor", problem, f"Edit only the source. {SYNC}")


@cache
def _original(module: str) -> str | None:
    file = f"{HOOKKIT}/{module}"
    return Source.read(file).text if os.path.isfile(file) else None
