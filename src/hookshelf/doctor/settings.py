"""The settings files that Claude Code reads in a project, and which of them has the last word."""

import os
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from functools import reduce
from pathlib import Path

from hookkit.host_settings import settings_files
from hookshelf.findings import Finding, error
from hookshelf.validate.documents import Node
from hookshelf.validate.settings import open_settings


@dataclass(frozen=True)
class SettingsFile:
    scope: str
    content: Node
    ignored: bool


@dataclass(frozen=True)
class Settings:
    """The files come weakest first."""

    project: Path
    files: list[SettingsFile]

    def each(self, *keys: str, scopes: tuple[str, ...] = ()) -> list[Node]:
        """What the files in force give under these keys."""
        files = (f for f in self.files if not f.ignored and (not scopes or f.scope in scopes))
        nodes = (reduce(Node.__getitem__, keys, file.content) for file in files)
        return [node for node in nodes if node.value is not None]

    def last(self, *keys: str, scopes: tuple[str, ...] = ()) -> Node | None:
        return next(reversed(self.each(*keys, scopes=scopes)), None)

    def merged(self, *keys: str, scopes: tuple[str, ...] = ()) -> dict[str, Node]:
        found = self.each(*keys, scopes=scopes)
        return {key: value for node in found for key, value in node.members().items()}

    def options(self, plugin_id: str) -> dict[str, Node]:
        return self.merged("pluginConfigs", plugin_id, "options", scopes=("user", "managed"))

    def blocker(self, *, managed: bool) -> Node | None:
        """The switch that keeps hooks from running: the administrator's, or anyone else's."""
        switches = [self.last("disableAllHooks", scopes=("managed",))]
        if not managed:
            switches.append(self.last("allowManagedHooksOnly", scopes=("managed",)))
            switches.append(self.last("disableAllHooks"))
        return next((switch for switch in switches if switch and switch.value is True), None)


def load_settings(project: Path) -> Generator[Finding, None, Settings]:
    files = []
    for path, scope in _paths(project).items():
        if not os.path.exists(path) or (path.is_file() and not path.stat().st_size):
            continue
        content, ignored = yield from open_settings(path, project)
        files.append(SettingsFile(scope, content, ignored))
    return Settings(project, files)


def check_switches(settings: Settings) -> Iterator[Finding]:
    if switch := settings.blocker(managed=False):
        key = str(switch.keys[0])
        by_administrator = switch in settings.each(key, scopes=("managed",))
        spared = "" if settings.blocker(managed=True) else ", except those of managed settings"
        fix = "Ask your administrator to lift it." if by_administrator else "Remove this line."
        yield error(switch.where, "hooks-disabled", f"`{key}` turns off all hooks{spared}.", fix)


def repository_root(project: Path) -> Path:
    """The top of the repository around the project, or else the project."""
    roots = (folder for folder in (project, *project.parents) if (folder / ".git").exists())
    root = next(roots, project)
    return project if root == Path.home().resolve() else root


def _paths(project: Path) -> dict[Path, str]:
    paths = {scope: Path(path) for scope, path in settings_files(str(project)).items()}
    drop_ins = sorted(paths["managed"].with_suffix(".d").glob("[!.]*.json"))
    ranked = [
        *((scope, paths[scope]) for scope in ("user", "project", "local")),
        ("local", Path(settings_files(str(repository_root(project)))["local"])),
        *(("managed", path) for path in (paths["managed"], *drop_ins)),
    ]
    # In the home folder, the project's file is the user's.
    scopes: dict[str, tuple[Path, str]] = {}
    for scope, path in ranked:
        scopes.setdefault(os.path.realpath(path), (path.absolute(), scope))
    return dict(scopes.values())
