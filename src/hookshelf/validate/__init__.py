"""Finds what would break for a user of a marketplace, a plugin or a settings file.

Nothing here runs a plugin's code. Each function returns its findings in order of place.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from hookshelf.findings import Finding
from hookshelf.marketplace import CATALOG
from hookshelf.validate.catalog import check_catalog
from hookshelf.validate.documents import load_json
from hookshelf.validate.house import check_house_rules, check_sources, house_folders
from hookshelf.validate.plugin import check_plugins, open_plugin
from hookshelf.validate.readmes import check_readme, check_tables
from hookshelf.validate.settings import open_settings


def check_marketplace(root: Path) -> list[Finding]:
    """The catalog and every plugin in its folder; in hookshelf itself, the house rules too."""
    return sorted(set(_marketplace(root.resolve())))


def check_plugin(folder: Path) -> list[Finding]:
    """One plugin, in a checkout or installed, without the house rules."""
    return sorted(set(_plugin(folder.resolve())))


def check_settings(file: Path, project: Path | None = None) -> list[Finding]:
    """A settings.json. Scripts in `project` are looked for too."""
    return sorted(set(open_settings(file.absolute(), project)))


def _marketplace(root: Path) -> Iterator[Finding]:
    catalog = yield from load_json(root / CATALOG, bom_is_fatal=False)
    house = catalog["name"].text == "hookshelf" or (root / "src/hookkit").is_dir()
    plugins = yield from check_catalog(catalog, root, house)
    if not house:
        yield from check_plugins(plugins, root)
        return
    folders = set(house_folders(root))
    yield from check_sources(plugins, folders)
    for folder in folders - {plugin.root for plugin in plugins}:
        plugins.append((yield from open_plugin(folder, house=True)))
    plugins = [plugin for plugin in plugins if plugin.root in folders]
    house_rules = partial(check_house_rules, catalog=catalog)
    yield from check_plugins(plugins, root, house_rules, check_readme)
    yield from check_tables(root, plugins)


def _plugin(folder: Path) -> Iterator[Finding]:
    plugin = yield from open_plugin(folder)
    around = (parent for parent in folder.parents if (parent / CATALOG).is_file())
    yield from check_plugins([plugin], next(around, folder))
