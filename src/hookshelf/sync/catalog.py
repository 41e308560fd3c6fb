"""The catalog's entries, which repeat what the manifests say."""

import bisect
import json
from typing import Any

from hookshelf.marketplace import KINDS, MANIFEST, Marketplace, Plugin

_HOUSE_SOURCES = tuple(f"./{kind}/" for kind in KINDS)


def catalog_text(marketplace: Marketplace) -> str:
    """An entry for each plugin folder. Entries that point elsewhere, and extra keys, are kept."""
    entries = {entry["name"]: entry for entry in marketplace.entries}
    kept = {name: entry for name, entry in entries.items() if not _is_gone(entry, marketplace)}
    for plugin in marketplace.plugins():
        kept[plugin.name] = {**entries.get(plugin.name, {}), **entry_for(plugin, marketplace)}
    return _text([kept[name] for name in sorted(kept)], marketplace)


def catalog_text_with(plugin: Plugin, marketplace: Marketplace) -> str:
    """The catalog with one entry more. The others keep their order and their words."""
    entries = list(marketplace.entries)
    bisect.insort(entries, entry_for(plugin, marketplace), key=lambda entry: entry["name"])
    return _text(entries, marketplace)


def entry_for(plugin: Plugin, marketplace: Marketplace) -> dict[str, Any]:
    return {
        "name": plugin.name,
        "source": f"./{plugin.folder.relative_to(marketplace.root).as_posix()}",
        "description": plugin.manifest.get("description", ""),
    }


def _text(entries: list[dict[str, Any]], marketplace: Marketplace) -> str:
    catalog = {**marketplace.catalog, "plugins": entries}
    return json.dumps(catalog, indent=2, ensure_ascii=False) + "\n"


def _is_gone(entry: dict[str, Any], marketplace: Marketplace) -> bool:
    """Whether the entry's folder is missing, or now holds a plugin of another name."""
    source = str(entry.get("source"))
    if not source.startswith(_HOUSE_SOURCES):
        return False
    folder = marketplace.root / source
    is_renamed = (folder / MANIFEST).is_file() and Plugin(folder).name != entry["name"]
    return is_renamed or not folder.is_dir()
