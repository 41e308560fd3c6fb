"""The catalog's entries, which repeat what the manifests say."""

import json
from typing import Any

from hookshelf.marketplace import KINDS, Marketplace, Plugin

_HOUSE_SOURCES = tuple(f"./{kind}/" for kind in KINDS)


def catalog_text(marketplace: Marketplace) -> str:
    """An entry for each plugin folder. Entries that point elsewhere, and extra keys, are kept."""
    entries = {entry["name"]: entry for entry in marketplace.catalog.get("plugins", [])}
    kept = {name: entry for name, entry in entries.items() if not _is_gone(entry, marketplace)}
    for plugin in marketplace.plugins():
        kept[plugin.name] = {**entries.get(plugin.name, {}), **entry_for(plugin, marketplace)}
    catalog = {**marketplace.catalog, "plugins": [kept[name] for name in sorted(kept)]}
    return json.dumps(catalog, indent=2, ensure_ascii=False) + "\n"


def entry_for(plugin: Plugin, marketplace: Marketplace) -> dict[str, Any]:
    return {
        "name": plugin.name,
        "source": f"./{plugin.folder.relative_to(marketplace.root).as_posix()}",
        "description": plugin.manifest.get("description", ""),
    }


def _is_gone(entry: dict[str, Any], marketplace: Marketplace) -> bool:
    source = str(entry.get("source"))
    return source.startswith(_HOUSE_SOURCES) and not (marketplace.root / source).is_dir()
