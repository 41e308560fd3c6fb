"""Which of the installed plugins are hookshelf's.

Anyone can borrow a name, so a name only says which plugin a folder claims to be. What doctor
runs is this tool's own copy, and only if the folder holds the same files.
"""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from hookkit import places
from hookkit.host_settings import read_settings
from hookkit.text import listing
from hookshelf.doctor.hooks import Hook
from hookshelf.doctor.installs import Install, plugin_command
from hookshelf.findings import Finding, Location, notice, warning
from hookshelf.marketplace import MANIFEST, Marketplace, Plugin, bundled_root, read_json

LAUNCHER = "scripts/run.py"
RUNTIME_FOLDERS = ("hooks", "monitors", "scripts", "vendor")


@dataclass(frozen=True)
class Own:
    """An install that claims to be `shipped`. A manual one has no `install`."""

    shipped: Plugin
    root: Path
    hooks: list[Hook]
    where: Location
    install: Install | None = None

    @property
    def label(self) -> str:
        return self.install.id if self.install else f"{self.shipped.name} (manual install)"

    @property
    def runs(self) -> bool:
        return any(hook.runs for hook in self.hooks)

    @cached_property
    def differences(self) -> list[str]:
        theirs, ours = _runtime_files(self.root), _runtime_files(self.shipped.folder)
        return sorted(n for n in {*theirs, *ours} if not _same(theirs.get(n), ours.get(n)))


@cache
def shelf() -> Marketplace:
    return Marketplace(bundled_root())


@cache
def shipped_plugins() -> dict[str, Plugin]:
    return {plugin.name: plugin for plugin in shelf().plugins()}


def manual_data_folder(name: str) -> Path:
    return Path(places.claude_config()) / "hookshelf" / name


def find_ours(installs: list[Install], hooks: list[Hook]) -> list[Own]:
    found = []
    for install in installs:
        root = install.folder.root
        if shipped := _claimed(root, install.name if install.marketplace == shelf().name else ""):
            its_hooks = [hook for hook in hooks if hook.install is install]
            found.append(Own(shipped, root, its_hooks, install.where, install))
    manual: dict[Path, list[Hook]] = {}
    for hook in (hook for hook in hooks if hook.install is None):
        for script in hook.scripts:
            if script.match(LAUNCHER):
                manual.setdefault(script.parents[1], []).append(hook)
    for root, its_hooks in manual.items():
        if shipped := _claimed(root):
            found.append(Own(shipped, root, its_hooks, its_hooks[0].node.where))
    return [*found, *_manual_monitors()]


def check_own(own: Own) -> Iterator[Finding]:
    if own.differences:
        yield _not_the_same(own)
    elif own.install is None and own.shipped.kind == "hooks":
        yield from _check_manual_entry(own)


def _manual_monitors() -> Iterator[Own]:
    """A monitor that is started by hand is registered nowhere. All it leaves is its config."""
    for name, plugin in shipped_plugins().items():
        if plugin.kind == "monitors" and os.path.isdir(folder := manual_data_folder(name)):
            yield Own(plugin, plugin.folder, [], Location(folder))


def _claimed(root: Path, name: str = "") -> Plugin | None:
    """The plugin of that name, or else the one whose Python package the folder has."""
    for plugin in shipped_plugins().values():
        package = root / "scripts" / plugin.package.name if plugin.package else None
        has_kit = os.path.isdir(root / "vendor/hookkit")
        if plugin.name == name or (has_kit and package and os.path.isdir(package)):
            return plugin
    return None


def _not_the_same(own: Own) -> Finding:
    manifest = own.root / MANIFEST
    version = read_settings(str(manifest)).get("version")
    known = own.shipped.manifest["version"]
    untested = "so it was not probed and its config was not checked"
    renew = f"copy {own.shipped.folder} over it"
    if version and version != known:
        problem = f"{own.label} is version {version} and this tool knows {known}, {untested}."
        if own.install:
            renew = f"run {plugin_command('update', own.install.id, own.install.scope)}"
        fix = f"Update this tool or, if the plugin is the older one, {renew}."
        return notice(own.where, "other-version", problem, fix)
    problem = f"{own.label} differs from hookshelf's in {listing(own.differences, 3)}, {untested}."
    if own.install:
        renew = f"check where the marketplace `{own.install.marketplace}` is from, and reinstall"
    return warning(Location(own.root), "other-code", problem, f"Unless you meant that, {renew}.")


def _check_manual_entry(own: Own) -> Iterator[Finding]:
    present = {(hook.event, hook.matcher.strip("*")) for hook in own.hooks}
    missing = [
        f"{event} ({group['matcher']})" if "matcher" in group else event
        for event, groups in read_json(own.shipped.config_file)["hooks"].items()
        for group in groups
        if any("args" in handler for handler in group["hooks"])
        and not present & {(event, ""), (event, group.get("matcher", ""))}
    ]
    if missing:
        problem = f"{own.label} is not registered for {listing(missing, 8)}."
        fix = f"Copy the whole block under `Manual install` in {own.shipped.folder}/README.md."
        yield warning(own.where, "incomplete-install", problem, fix)


def _runtime_files(root: Path) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for top in RUNTIME_FOLDERS:
        for folder, subfolders, names in os.walk(root / top):
            subfolders[:] = [name for name in subfolders if name != "__pycache__"]
            paths = (Path(folder, name) for name in names if not name.startswith("."))
            files |= {path.relative_to(root).as_posix(): path for path in paths}
    return files


def _same(theirs: Path | None, ours: Path | None) -> bool:
    try:
        if not (theirs and ours and theirs.is_file()):
            return False
        return theirs.stat().st_size == ours.stat().st_size and (
            theirs.read_bytes() == ours.read_bytes()
        )
    except OSError:
        return False
