"""The settings files that Claude Code reads in a project, and which of them has the last word."""

import os
from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from functools import reduce
from pathlib import Path

from hookkit.host_settings import settings_files
from hookshelf.findings import Finding, error
from hookshelf.validate.documents import Node, load_json
from hookshelf.validate.hooks import check_hooks
from hookshelf.validate.settings import check_settings_commands
from hookshelf.validate.shape import check_shape

_SWITCHES = ("disableAllHooks", "allowManagedHooksOnly")
# Claude Code skips a malformed hook, but on these events it drops the whole file instead.
_GUARD_EVENTS = ("PreToolUse", "PermissionRequest")


@dataclass(frozen=True)
class SettingsFile:
    scope: str
    content: Node
    ignored: bool = False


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
        content = yield from load_json(path, bom_is_fatal=False)
        yield from check_hooks(content["hooks"])
        yield from check_settings_commands(content["hooks"], project)
        # Of a managed file, Claude Code keeps the parts that are valid.
        faults = list(_fatal_faults(content)) if scope != "managed" else []
        for fault in faults:
            problem = f"Claude Code ignores this whole file, hooks and plugins too: {fault.problem}"
            yield replace(fault, rule="settings-ignored", problem=problem)
        files.append(SettingsFile(scope, content, ignored=bool(faults) or content.value is None))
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


def _fatal_faults(content: Node) -> Iterator[Finding]:
    if content.value is not None and not isinstance(content.value, dict):
        yield error(content.where, "shape", "It is not an object.", "Put the settings in `{}`.")
    flags = [content[key] for key in _SWITCHES if key in content]
    for flag in (*flags, *content["enabledPlugins"].members().values()):
        # A list of versions is allowed for a plugin, though it does not turn it on.
        if not isinstance(flag.value, bool | list):
            problem = f"`{flag.keys[-1]}` is neither true nor false."
            yield error(flag.where, "shape", problem, "Write one of them, without quotes.")
    hooks = content["hooks"]
    guards = replace(hooks, value={e: hooks[e].value for e in _GUARD_EVENTS if e in hooks})
    for fault in check_shape(guards, "hooks", "events"):
        if fault.level == "error" and fault.rule != "unknown-key":
            yield fault
