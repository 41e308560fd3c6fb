"""Installing a plugin into a throwaway home with Claude Code's own commands."""

import json
import re
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from hookshelf.errors import HookshelfError
from hookshelf.marketplace import CATALOG, Marketplace, Plugin, bundled_root

if TYPE_CHECKING:
    from hookshelf.host.home import Host

NOT_SHIPPED = shutil.ignore_patterns(".git", ".venv", "__pycache__")


class Installer:
    def __init__(self, host: "Host") -> None:
        self._host = host
        self._markets: set[str] = set()
        self._ids: dict[str, str] = {}

    def install(
        self, wanted: str | Path, config: Mapping[str, object], via_git: bool, enable: bool
    ) -> str:
        shelf = Marketplace(bundled_root())
        plugin = shelf.plugin(wanted) if isinstance(wanted, str) else Plugin(wanted.resolve())
        is_listed = isinstance(wanted, str) and any(
            entry["name"] == wanted for entry in shelf.catalog["plugins"]
        )
        market = shelf if is_listed else self._marketplace_of_one(plugin)
        if market.name not in self._markets:
            source = self._publish(market) if via_git else market.root
            self._host.claude("plugin", "marketplace", "add", source)
            self._markets.add(market.name)
        plugin_id = self._ids[plugin.name] = f"{plugin.name}@{market.name}"
        options = [f"--config={key}={_option_text(value)}" for key, value in config.items()]
        output = self._host.claude("plugin", "install", plugin_id, *options)
        # A wrong option is only a warning to Claude Code.
        if wrong := re.search(r"--config not applied: (.*)", output):
            raise HookshelfError(wrong[1])
        if enable and not self._host.user_settings().get("enabledPlugins", {}).get(plugin_id):
            self._host.claude("plugin", "enable", plugin_id)
        return plugin_id

    def data_folder(self, name: str) -> Path:
        if name not in self._ids:
            raise HookshelfError(f"{name} has no data folder yet. Install it first.")
        folder = self._host.home / ".claude/plugins/data" / _slug(self._ids[name])
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def _marketplace_of_one(self, plugin: Plugin) -> Marketplace:
        name = f"local-{_slug(plugin.name)}"
        root = self._host.root / name
        shutil.copytree(plugin.folder, root / "plugin", ignore=NOT_SHIPPED, dirs_exist_ok=True)
        entry = {"name": plugin.name, "source": "./plugin"}
        catalog = {"name": name, "owner": {"name": "hookshelf"}, "plugins": [entry]}
        self._host.write(root / CATALOG, catalog)
        return Marketplace(root)

    def _publish(self, market: Marketplace) -> str:
        """Commit the marketplace as it is on disk, and return a URL that git maps to it."""
        repository = self._host.root / "published" / market.name
        self._host.write(repository / CATALOG, market.catalog)
        for source in (entry["source"] for entry in market.catalog["plugins"]):
            shutil.copytree(market.root / source, repository / source, ignore=NOT_SHIPPED)
        for arguments in (["init"], ["add", "."], ["commit", "-m", "Publish"]):
            self._host.execute("git", "-C", repository, *arguments)
        # Claude Code refuses a file:// URL.
        url = f"https://git.invalid/{market.name}.git"
        self._host.execute("git", "config", "--global", f"url.{repository.as_uri()}.insteadOf", url)
        return url


def _slug(name: str) -> str:
    return re.sub(r"[^\w-]", "-", name, flags=re.ASCII)


def _option_text(value: object) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(str, value))
    return json.dumps(value) if isinstance(value, bool) else str(value)
