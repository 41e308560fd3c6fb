"""The plugins that Claude Code has for a project, from the records that it keeps."""

import os
import re
import shlex
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from pathlib import Path

from hookkit import places
from hookshelf.doctor.settings import Settings, repository_root
from hookshelf.findings import Finding, Location, did_you_mean, error, notice, warning
from hookshelf.marketplace import CATALOG, MANIFEST
from hookshelf.validate.documents import Node, absent, load_json
from hookshelf.validate.folder import Folder
from hookshelf.validate.plugin import open_plugin
from hookshelf.validate.shape import near_miss

_SKILLS_FOLDER = "skills-dir"
# Plugins of these "marketplaces" come with Claude Code or with one session, and leave no record.
_UNRECORDED = ("builtin", "inline", "synced", _SKILLS_FOLDER)
_ON_DISK = ("directory", "file")
_ADD_AGAIN = "Put it back, or run `claude plugin marketplace add` with its new path."


@dataclass(frozen=True)
class Install:
    """`where` is the line that turns it on or off, or else its record."""

    id: str
    scope: str
    enabled: bool
    folder: Folder
    where: Location
    is_recorded: bool = False

    @property
    def name(self) -> str:
        return self.id.partition("@")[0]

    @property
    def marketplace(self) -> str:
        return self.id.partition("@")[2]

    @property
    def removal(self) -> str:
        return plugin_command("uninstall" if self.is_recorded else "disable", self.id, self.scope)


def plugins_folder() -> Path:
    named = os.environ.get("CLAUDE_CODE_PLUGIN_CACHE_DIR")
    return Path(named or f"{places.claude_config()}/plugins").absolute()


def marketplaces_file() -> Path:
    return plugins_folder() / "known_marketplaces.json"


def data_folder(plugin_id: str) -> Path:
    return plugins_folder() / "data" / re.sub(r"[^\w-]", "-", plugin_id, flags=re.ASCII)


def plugin_command(verb: str, plugin_id: str, scope: str = "user", *options: str) -> str:
    scoped = ["--scope", scope] if scope in ("project", "local") else []
    return f"`{shlex.join(['claude', 'plugin', verb, plugin_id, *scoped, *options])}`"


def find_installs(settings: Settings) -> Generator[Finding, None, list[Install]]:
    records = yield from _load_if_there(plugins_folder() / "installed_plugins.json")
    markets = yield from _load_if_there(marketplaces_file())
    finder = _Finder(settings, records["plugins"], markets)
    installs = []
    for plugin_id in sorted({*finder.switches, *records["plugins"].members()}):
        if install := (yield from finder.find(plugin_id)):
            installs.append(install)
    yield from finder.check_unused_marketplaces()
    return installs + (yield from _in_skills_folders(settings))


def check_enabled(install: Install, settings: Settings, *, ours: bool) -> Iterator[Finding]:
    # The line that turns it on may be in a file that is ignored, which has its own finding.
    is_hidden = any(file.ignored for file in settings.files) and not settings.last(
        "enabledPlugins", install.id
    )
    if install.enabled or is_hidden:
        return
    scope = _deciding_scope(install.id, settings) or install.scope
    otherwise = f", or else {install.removal}" if install.is_recorded else ""
    fix = f"Run {plugin_command('enable', install.id, scope)} to use it{otherwise}."
    if scope == "managed":
        fix = "Your administrator has turned it off."
    report = warning if ours else notice
    yield report(install.where, "plugin-off", f"{install.id} is installed, but off.", fix)


class _Finder:
    def __init__(self, settings: Settings, records: Node, markets: Node) -> None:
        self.switches = settings.merged("enabledPlugins")
        self._settings = settings
        self._records = records
        self._markets = markets
        self._catalogs: dict[str, Node] = {}

    def find(self, plugin_id: str) -> Generator[Finding, None, Install | None]:
        name, _, market = plugin_id.partition("@")
        switch, record = self.switches.get(plugin_id), self._record(plugin_id)
        enabled = switch is not None and switch.value is True
        source = switch or record
        if source is None or market in _UNRECORDED or not (enabled or record):
            return None
        scope = record["scope"].text if record else _deciding_scope(plugin_id, self._settings)
        catalog = yield from self._catalog(market)
        entries = {entry["name"].text: entry for entry in catalog["plugins"].elements()}
        entry = entries.get(name)
        root = self._root(market, entry, record) if entry else None
        if entry and root and os.path.isdir(root):
            folder = yield from open_plugin(root.resolve(), entry)
            return Install(plugin_id, scope, enabled, folder, source.where, record is not None)
        if enabled:
            cause, fix = self._why_missing(plugin_id, scope, list(entries))
            problem = f"{plugin_id} is turned on, but {cause}, so it does not run."
            yield error(source.where, "plugin-missing", problem, fix)
        return None

    def check_unused_marketplaces(self) -> Iterator[Finding]:
        """Of the others, each plugin that is turned on tells."""
        used = {key.partition("@")[2] for key, on in self.switches.items() if on.value is True}
        for market, known in self._markets.members().items():
            if market not in used and (place := self._lost_place(market)):
                problem = f"The marketplace `{market}` was added from {place}, which is gone."
                yield warning(known.where, "marketplace", problem, _ADD_AGAIN)

    def _lost_place(self, market: str) -> str | None:
        source = self._markets[market]["source"]
        is_lost = source["source"].text in _ON_DISK and not os.path.exists(source["path"].text)
        return source["path"].text if is_lost else None

    def _record(self, plugin_id: str) -> Node | None:
        project = self._settings.project
        here = {os.path.realpath(folder) for folder in (project, repository_root(project))}
        records = [
            record
            for record in self._records[plugin_id].one_or_many()
            if "projectPath" not in record or os.path.normpath(record["projectPath"].text) in here
        ]
        return max(records, key=lambda record: "projectPath" in record, default=None)

    def _catalog(self, market: str) -> Generator[Finding, None, Node]:
        if market not in self._catalogs:
            known = self._markets[market]
            place = Path(known["source"]["path"].text)
            if known["source"]["source"].text != "file":
                place = Path(known["installLocation"].text)
            file = place if os.path.isfile(place) else place / CATALOG
            self._catalogs[market] = (
                (yield from _load_if_there(file)) if file.is_absolute() else absent(file)
            )
        return self._catalogs[market]

    def _root(self, market: str, entry: Node, record: Node | None) -> Path | None:
        listed = entry.file.parent.parent / entry["source"].text if entry["source"].text else None
        # A marketplace on this disk is read in place, whatever the record says.
        if listed and self._markets[market]["source"]["source"].text in _ON_DISK:
            return listed
        return Path(path) if record and (path := record["installPath"].text) else None

    def _why_missing(self, plugin_id: str, scope: str, listed: list[str]) -> tuple[str, str]:
        name, _, market = plugin_id.partition("@")
        install = plugin_command("install", plugin_id, scope)
        if not market:
            return "names no marketplace", "Write it as NAME@MARKETPLACE."
        if market not in self._markets:
            add = "Run `claude plugin marketplace add SOURCE`"
            if self._settings.last("extraKnownMarketplaces", market):
                add = "Start Claude Code here and trust the folder"
            elif meant := near_miss(market, self._markets.members()):
                return f"no marketplace is called `{market}`", f"Did you mean `{name}@{meant}`?"
            return "its marketplace has not been added", f"{add}, then run {install}."
        if lost := self._lost_place(market):
            return f"its marketplace is no longer at {lost}", _ADD_AGAIN
        update = f"`claude plugin marketplace update {shlex.quote(market)}`"
        if not listed:
            place = self._markets[market]["installLocation"].text
            return f"there is no catalog in {place}", f"Run {update}."
        if name not in listed:
            fix = did_you_mean(name, listed, f"Run {update}, or remove this line.")
            return "its marketplace has no such plugin", fix
        return "is not installed", f"Run {install}."


def _in_skills_folders(settings: Settings) -> Generator[Finding, None, list[Install]]:
    installs: dict[str, Install] = {}
    homes = {"user": Path(places.claude_config()), "project": settings.project / ".claude"}
    for scope, home in homes.items():
        for manifest in sorted(home.glob(f"skills/*/{MANIFEST}")):
            folder = yield from open_plugin(manifest.parents[1].resolve())
            plugin_id = f"{folder.name}@{_SKILLS_FOLDER}"
            switch = settings.last("enabledPlugins", plugin_id) or folder.manifest["defaultEnabled"]
            install = Install(plugin_id, scope, switch.value is not False, folder, switch.where)
            installs.setdefault(plugin_id, install)
    return list(installs.values())


def _deciding_scope(plugin_id: str, settings: Settings) -> str:
    naming = (f for f in reversed(settings.files) if plugin_id in f.content["enabledPlugins"])
    return next((file.scope for file in naming), "")


def _load_if_there(file: Path) -> Generator[Finding, None, Node]:
    if not os.path.exists(file):
        return absent(file)
    return (yield from load_json(file, bom_is_fatal=False))
