"""Finds and loads a plugin's hooks, monitors and servers, wherever they are declared."""

import posixpath
from collections.abc import Generator, Iterator
from dataclasses import replace

from hookshelf.findings import Finding, error, warning
from hookshelf.validate.documents import Node, load_json
from hookshelf.validate.folder import Folder
from hookshelf.validate.hooks import check_hooks
from hookshelf.validate.launches import ROOT, Launch
from hookshelf.validate.programs import check_path
from hookshelf.validate.shape import check_shape

HOOKS = "hooks/hooks.json"
MONITORS = "monitors/monitors.json"
_PATH_FIELDS = (
    *("skills", "commands", "agents", "workflows", "outputStyles", "themes"),
    *("hooks", "monitors", "mcpServers", "lspServers"),
)


def check_components(plugin: Folder) -> Iterator[Finding]:
    for key in _PATH_FIELDS:
        for value in plugin.declared(key):
            for node in value.one_or_many():
                if isinstance(node.value, str):
                    yield from _check_declared_path(key, node, plugin)
    yield from _load_hooks(plugin)
    yield from _load_monitors(plugin)
    plugin.servers = yield from _load_servers("mcp", plugin)
    yield from _load_servers("lsp", plugin)
    yield from _check_channels(plugin)


def _check_declared_path(key: str, node: Node, plugin: Folder) -> Iterator[Finding]:
    text, path = node.text, posixpath.normpath(node.text)
    if key == "mcpServers" and text.startswith("https://"):
        return
    if not text.startswith("./") and (key, text) != ("skills", "."):
        problem = f"`{text}` does not start with ./, so Claude Code refuses the plugin."
        yield error(node.where, "path", problem, "Write ./ and the path from the plugin's root.")
    elif faults := list(check_path(path, node.where, plugin)):
        yield from faults
    elif (key, path) == ("hooks", HOOKS):
        problem = f"{HOOKS} is loaded anyway, and some versions refuse to load it twice."
        yield warning(node.where, "manifest", problem, "Remove it from `hooks`.")
    elif suffix := {"agents": ".md", "hooks": ".json", "monitors": ".json"}.get(key):
        if not path.endswith(suffix):
            problem = f"`{key}` takes {suffix} files, so Claude Code refuses `{text}`."
            yield error(node.where, "manifest", problem, "Name each file.")
    elif key == "skills" and path in plugin.files:
        problem = f"`skills` takes folders, so `{text}` is not loaded."
        yield error(node.where, "manifest", problem, "Name the skill's folder.")


def _load_files(
    paths: list[str], plugin: Folder, *, bom_is_fatal: bool = True
) -> Generator[Finding, None, list[Node]]:
    documents = []
    for path in dict.fromkeys(paths):
        if path.endswith(".json") and not path.startswith(("..", "/")) and plugin.has(path):
            documents.append((yield from load_json(plugin.root / path, bom_is_fatal=bom_is_fatal)))
    return [document for document in documents if document.value is not None]


def _inline(key: str, plugin: Folder) -> list[Node]:
    nodes = (node for value in plugin.declared(key) for node in value.one_or_many())
    return [node for node in nodes if isinstance(node.value, dict)]


def _load_hooks(plugin: Folder) -> Iterator[Finding]:
    plugin.hooks += _inline("hooks", plugin)
    for document in (yield from _load_files([HOOKS, *plugin.declared_paths("hooks")], plugin)):
        if "hooks" not in document and any(node.elements() for node in document.members().values()):
            problem = "The events are not under a `hooks` key, so none of them runs."
            yield error(document.where, "shape", problem, 'Wrap them in `{"hooks": {...}}`.')
            continue
        # The events are checked below, together with those that are declared inline.
        has_events = isinstance(document["hooks"].value, dict)
        outline = (
            replace(document, value=document.value | {"hooks": {}}) if has_events else document
        )
        yield from check_shape(outline, "hooks")
        if document["hooks"].value == {}:
            problem = "No event is listed, so nothing runs."
            yield warning(document["hooks"].where, "empty", problem, "Add a hook.")
        if has_events:
            plugin.hooks.append(document["hooks"])
    for events in plugin.hooks:
        yield from check_hooks(events)


def _load_monitors(plugin: Folder) -> Iterator[Finding]:
    declared, paths = plugin.declared("monitors"), plugin.declared_paths("monitors")
    if declared and plugin.has(MONITORS) and MONITORS not in paths:
        problem = f"This replaces {MONITORS}, whose monitors never start."
        yield warning(declared[0].where, "manifest", problem, "Keep the monitors in one place.")
    if "monitors" in plugin.manifest:
        problem = "A later Claude Code will not read `monitors` at the top level."
        fix = "Move it under `experimental`."
        yield warning(plugin.manifest["monitors"].where, "manifest", problem, fix)
    lists = yield from _load_files(paths if declared else [MONITORS], plugin)
    for monitors in lists + [node for node in declared if _inline("monitors", plugin)]:
        yield from check_shape(monitors, "monitors")
        plugin.monitors += monitors.elements()


def _load_servers(kind: str, plugin: Folder) -> Generator[Finding, None, set[str]]:
    """`kind` is mcp or lsp. Returns the servers' names."""
    key, names = f"{kind}Servers", set[str]()
    paths = [f".{kind}.json", *plugin.declared_paths(key)]
    files = yield from _load_files(paths, plugin, bom_is_fatal=False)
    for document in files + _inline(key, plugin):
        servers = document.members().get(key, document)
        yield from check_shape(servers, kind)
        names |= servers.members().keys()
        for server in servers.members().values():
            for word in (server["command"], *server["args"].elements()):
                if word.text.startswith(ROOT) and (path := Launch([]).in_plugin(word.text)):
                    yield from check_path(path, word.where, plugin, sure=False)
    return names


def _check_channels(plugin: Folder) -> Iterator[Finding]:
    for channel in plugin.manifest["channels"].elements():
        if (name := channel["server"].text) and name not in plugin.servers:
            problem = f"The plugin has no MCP server `{name}`, so this channel never opens."
            yield error(channel["server"].where, "manifest", problem, "Name one of its servers.")
