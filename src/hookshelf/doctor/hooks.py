"""Which hook runs on which event, and where it comes from."""

import os
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from hookshelf.doctor.installs import Install
from hookshelf.doctor.settings import Settings
from hookshelf.validate.documents import Node, result_of
from hookshelf.validate.hook_commands import launches_of
from hookshelf.validate.hooks import Handler, handlers
from hookshelf.validate.launches import PROJECT, ROOT, Launch, shell_form

# Stands where a hook has its event.
MONITOR = "monitor"


@dataclass(frozen=True)
class Hook:
    """A handler or a monitor. In `launches` the placeholders are filled in."""

    event: str
    matcher: str
    node: Node
    origin: str
    runs: bool
    launches: list[Launch]
    install: Install | None = None

    @property
    def action(self) -> str:
        """What it runs, calls or asks, as it is written."""
        node = self.node
        if "args" in node:
            words = (word.text for word in (node["command"], *node["args"].elements()))
            return " ".join(shlex.quote(word) if " " in word else word for word in words)
        if node["command"].text:
            return node["command"].text
        target = (node[key].text for key in ("url", "prompt", "server", "tool"))
        return f"{node['type'].text}: {' '.join(filter(None, target))}"

    @property
    def scripts(self) -> list[Path]:
        named = (launch.script or "" for launch in self.launches)
        return [Path(os.path.realpath(script)) for script in named if os.path.isabs(script)]


def list_hooks(settings: Settings, installs: list[Install]) -> list[Hook]:
    """The plugins must have been through validate's checks, which load their hooks."""
    hooks = []
    for file in settings.files:
        runs = not file.ignored and not settings.blocker(managed=file.scope == "managed")
        for handler in handlers(file.content["hooks"]):
            launches = _launches(handler, settings.project)
            origin = f"{file.scope} settings"
            hooks.append(Hook(handler.event, handler.matcher, handler.node, origin, runs, launches))
    for install in installs:
        hooks += _of_plugin(install, settings)
    return hooks


def _of_plugin(install: Install, settings: Settings) -> Iterator[Hook]:
    forced = settings.last("enabledPlugins", install.id, scopes=("managed",)) is not None
    runs = install.enabled and not settings.blocker(managed=forced)
    plugin = install.folder
    for handler in (handler for events in plugin.hooks for handler in handlers(events)):
        launches = _launches(handler, settings.project, plugin.root)
        yield Hook(
            handler.event, handler.matcher, handler.node, install.id, runs, launches, install
        )
    for monitor in plugin.monitors:
        written = result_of(shell_form(monitor["command"], plugin.root, monitor=True))
        launches = _filled_in(written, settings.project, plugin.root)
        yield Hook(MONITOR, "", monitor, install.id, install.enabled, launches, install)


def _launches(handler: Handler, project: Path, root: Path | None = None) -> list[Launch]:
    return _filled_in(result_of(launches_of(handler.node, root or project)), project, root)


def _filled_in(launches: list[Launch], project: Path, root: Path | None) -> list[Launch]:
    def fill_in(word: str) -> str:
        word = word.replace(ROOT, str(root or ROOT)).replace(PROJECT, str(project))
        return os.path.expanduser(word.replace("\0", ""))

    return [Launch([fill_in(word) for word in launch.words]) for launch in launches]
