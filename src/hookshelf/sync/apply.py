"""Works out which generated files are stale, and rewrites them."""

from collections.abc import Callable
from pathlib import Path

from hookshelf.marketplace import CATALOG, Marketplace, Plugin
from hookshelf.sync import catalog, event_table, readmes, vendor

# A file's new content, or None to delete it.
Changes = dict[Path, bytes | None]


def plugin_changes(plugin: Plugin) -> Changes:
    vendored = vendor.vendored_files(plugin)
    readme = plugin.folder / "README.md"
    return _stale(
        {
            **vendor.launcher(plugin),
            **vendored,
            **dict.fromkeys(vendor.leftovers(plugin, vendored)),
            **_edited(readme, lambda text: readmes.with_manual_install(text, plugin)),
        }
    )


def marketplace_changes(marketplace: Marketplace) -> Changes:
    readme = marketplace.root / "README.md"
    guide = marketplace.root / event_table.GUIDE
    holds_hookkit = (marketplace.root / "src/hookkit").is_dir()
    return _stale(
        {
            marketplace.root / CATALOG: catalog.catalog_text(marketplace).encode(),
            **_edited(readme, lambda text: readmes.with_tables(text, marketplace)),
            **(_edited(guide, event_table.with_events) if holds_hookkit else {}),
        }
    )


def listing_changes(plugin: Plugin, marketplace: Marketplace) -> Changes:
    """What lists a new plugin in the README and the catalog, and touches no other."""
    readme = marketplace.root / "README.md"
    with_row = _edited(readme, lambda text: readmes.with_row(text, plugin))
    return {
        **with_row,
        marketplace.root / CATALOG: catalog.catalog_text_with(plugin, marketplace).encode(),
    }


def write(changes: Changes) -> None:
    for path, content in changes.items():
        if content is None:
            path.unlink()
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)


def _edited(path: Path, edit: Callable[[str], str]) -> Changes:
    if not path.is_file():
        return {}
    text = path.read_text(encoding="utf-8")
    edited = edit(text)
    return {} if edited == text else {path: edited.encode()}


def _stale(wanted: Changes) -> Changes:
    return {
        path: content
        for path, content in wanted.items()
        if not path.is_file() or path.read_bytes() != content
    }
