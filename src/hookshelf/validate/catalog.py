"""A marketplace's catalog, and its agreement with the plugins' manifests."""

import os
import re
from collections.abc import Generator, Iterator
from pathlib import Path

from hookshelf.findings import Finding, did_you_mean, error, warning
from hookshelf.validate.documents import Node
from hookshelf.validate.folder import Folder
from hookshelf.validate.plugin import open_plugin
from hookshelf.validate.shape import check_shape
from hookshelf.validate.tables import RESERVED_MARKETPLACES

_COMPONENTS = ("skills", "commands", "agents", "hooks", "mcpServers", "outputStyles")


def check_catalog(catalog: Node, root: Path, house: bool) -> Generator[Finding, None, list[Folder]]:
    """Returns the plugins that it lists in its own folder."""
    yield from check_shape(catalog, "marketplace")
    if _is_reserved(catalog["name"].text) and not _is_anthropics(catalog):
        problem = "This name is reserved for Anthropic, so nobody can add the marketplace."
        yield error(catalog["name"].where, "catalog", problem, "Choose another name.")
    entries: dict[str, Node] = {}
    plugins = []
    for entry in catalog["plugins"].elements():
        name = entry["name"].text
        if name and entries.setdefault(name, entry) is not entry:
            problem = f"`{name}` is listed twice, and only one of them can be installed."
            yield error(entry.where, "duplicate", problem, "Remove or rename one.")
        if folder := (yield from _folder_of(entry["source"], catalog, root)):
            plugins.append((yield from open_plugin(folder, entry, house=house)))
    for plugin in plugins:
        yield from _check_agreement(plugin)
        yield from _check_dependencies(plugin, entries, catalog)
    yield from _check_renames(catalog["renames"], entries)
    return plugins


def _is_reserved(name: str) -> bool:
    imitation = r"official.*(claude|anthropic)|(claude|anthropic).*official|^anthropic-plugins"
    return name.lower() in RESERVED_MARKETPLACES or bool(re.search(imitation, name.lower()))


def _is_anthropics(catalog: Node) -> bool:
    owner = catalog["owner"]
    return owner["name"].text == "Anthropic" or owner["email"].text.endswith("@anthropic.com")


def _folder_of(source: Node, catalog: Node, root: Path) -> Generator[Finding, None, Path | None]:
    if not isinstance(source.value, str):
        return None
    path, base = source.text, catalog["metadata"]["pluginRoot"].text
    if base and re.fullmatch(r"[\w-][\w.-]*", path):
        path = f"./{base}/{path}"
    if not path.startswith("./") and path != ".":
        problem = f"`{path}` does not start with ./, so the plugin cannot be installed."
        fix = "Write ./ and the path from the marketplace's root, or a source object."
    elif ".." in path.split("/"):
        problem = f"`{path}` has `..` in it, which Claude Code refuses."
        fix = "Write the path from the marketplace's root, not from .claude-plugin."
    elif not os.path.isdir(root / path):
        problem = f"There is no folder `{path}`, so the plugin cannot be installed."
        folders = (found.parent.relative_to(root) for found in root.glob("*/*/.claude-plugin"))
        fix = did_you_mean(path, (f"./{f.as_posix()}" for f in folders), "Mend or remove it.")
    else:
        return root / path
    yield error(source.where, "catalog", problem, fix)
    return None


def _check_agreement(plugin: Folder) -> Iterator[Finding]:
    entry, manifest = plugin.entry, plugin.manifest
    for key, report, effect in (
        ("name", error if plugin.house else warning, "users meet it under two names"),
        ("version", error, "the manifest's wins, and users get no update from this one"),
        ("defaultEnabled", warning, "the entry's wins"),
    ):
        if key in entry and key in manifest and entry[key].value != manifest[key].value:
            problem = f"The manifest's `{key}` is `{manifest[key].value}`, so {effect}."
            yield report(entry[key].where, "catalog", problem, "Make the two agree.")
    both = all(any(key in node for key in _COMPONENTS) for node in (manifest, entry))
    if entry["strict"].value is False and both:
        problem = (
            "With `strict` off, components in both entry and manifest stop the plugin loading."
        )
        yield error(entry["strict"].where, "catalog", problem, "Remove `strict`.")


def _check_dependencies(
    plugin: Folder, entries: dict[str, Node], catalog: Node
) -> Iterator[Finding]:
    allowed = [node.text for node in catalog["allowCrossMarketplaceDependenciesOn"].elements()]
    for needed in (node for value in plugin.declared("dependencies") for node in value.elements()):
        name, _, marketplace = (needed.text or needed["name"].text).partition("@")
        marketplace = needed["marketplace"].text or marketplace or catalog["name"].text
        if marketplace == catalog["name"].text and name not in entries:
            problem = f"The catalog has no `{name}`, so this plugin cannot be installed."
            fix = did_you_mean(name, entries, "List only other plugins here, not packages.")
            yield error(needed.where, "dependency", problem, fix)
        elif marketplace not in (catalog["name"].text, *allowed):
            problem = f"A dependency on the marketplace `{marketplace}` is blocked at install."
            fix = "List it in the catalog's `allowCrossMarketplaceDependenciesOn`."
            yield error(needed.where, "dependency", problem, fix)


def _check_renames(renames: Node, entries: dict[str, Node]) -> Iterator[Finding]:
    for old, new in renames.members().items():
        seen, name = {old}, new.text
        while name in renames and name not in seen and name not in entries:
            seen.add(name)
            name = renames[name].text
        if name and name not in entries:
            problem = f"The rename of `{old}` leads to no listed plugin, so its users lose it."
            yield error(new.where, "catalog", problem, did_you_mean(name, entries, "Use null."))
