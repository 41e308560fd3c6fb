"""A marketplace's folder and the plugins in it."""

import json
import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from hookkit.text import closest
from hookshelf.errors import HookshelfError

CATALOG = ".claude-plugin/marketplace.json"
MANIFEST = ".claude-plugin/plugin.json"
KINDS = ("hooks", "monitors")
TEMPLATE = "_template"


def bundled_root() -> Path:
    """The marketplace that comes with this tool: inside the wheel, or else the checkout."""
    package = Path(__file__).resolve().parent
    return package / "bundled" if (package / "bundled").is_dir() else package.parents[1]


def surrounding_root() -> Path | None:
    """The marketplace around the working folder."""
    here = Path.cwd()
    return next((folder for folder in (here, *here.parents) if (folder / CATALOG).is_file()), None)


def working_root() -> Path:
    """The marketplace to work on: the one around the working folder, or else this checkout."""
    if root := surrounding_root():
        return root
    if (bundled_root() / "pyproject.toml").is_file():
        return bundled_root()
    raise HookshelfError(f"No {CATALOG} here or above. Run this inside a marketplace.")


def holds_files(folder: Path) -> bool:
    """Not counting Python's caches, which git leaves behind when a plugin's branch is left."""
    return any(not file.endswith(".pyc") for _, _, files in os.walk(folder) for file in files)


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except OSError as error:
        raise HookshelfError(f"{path} cannot be read: {error.strerror}.") from None
    except ValueError as error:
        raise HookshelfError(f"{path} is not valid JSON: {error}.") from None


@dataclass(frozen=True)
class Plugin:
    folder: Path

    @cached_property
    def manifest(self) -> dict[str, Any]:
        manifest = read_json(self.folder / MANIFEST)
        if not isinstance(manifest, dict) or not isinstance(manifest.get("name"), str):
            raise HookshelfError(f'{self.folder / MANIFEST} must be an object with a "name".')
        return manifest

    @property
    def name(self) -> str:
        return str(self.manifest["name"])

    @property
    def kind(self) -> str:
        return "monitors" if (self.folder / "monitors/monitors.json").is_file() else "hooks"

    @property
    def config_file(self) -> Path:
        """Its hooks.json or monitors.json."""
        return self.folder / self.kind / f"{self.kind}.json"

    @property
    def package(self) -> Path | None:
        """The Python package that scripts/run.py starts. A plain script has none."""
        return next((main.parent for main in sorted(self.folder.glob("scripts/*/main.py"))), None)


@dataclass(frozen=True)
class Marketplace:
    root: Path

    @cached_property
    def catalog(self) -> dict[str, Any]:
        catalog = read_json(self.root / CATALOG)
        if not isinstance(catalog, dict) or not isinstance(catalog.get("name"), str):
            raise HookshelfError(f'{self.root / CATALOG} must be an object with a "name".')
        return catalog

    @property
    def name(self) -> str:
        return str(self.catalog["name"])

    @property
    def entries(self) -> list[dict[str, Any]]:
        entries = self.catalog.get("plugins", [])
        if not isinstance(entries, list) or not all(
            isinstance(entry, dict) and isinstance(entry.get("name"), str) for entry in entries
        ):
            raise HookshelfError(
                f'"plugins" in {self.root / CATALOG} must be a list of objects, each with a "name".'
            )
        return entries

    def plugins(self) -> list[Plugin]:
        """The plugins under hooks/ and monitors/, in the catalog or not, without the templates."""
        return [plugin for plugin in self._folders() if plugin.folder.name != TEMPLATE]

    def templates(self) -> list[Plugin]:
        return [plugin for plugin in self._folders() if plugin.folder.name == TEMPLATE]

    def plugin(self, name: str) -> Plugin:
        plugins = {plugin.folder.name: plugin for plugin in self.plugins()}
        if name not in plugins:
            meant = closest(name, list(plugins))
            advice = f"Did you mean {meant}?" if meant else f"There are: {', '.join(plugins)}."
            raise HookshelfError(f"There is no plugin called {name}. {advice}")
        return plugins[name]

    def _folders(self) -> list[Plugin]:
        manifests = (sorted(self.root.glob(f"{kind}/*/{MANIFEST}")) for kind in KINDS)
        return [Plugin(manifest.parents[1]) for found in manifests for manifest in found]
