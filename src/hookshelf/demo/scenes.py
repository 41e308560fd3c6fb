"""Reading a plugin's demo.json, and setting the stage for one of its scenes."""

import shutil
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TypeAlias

from jsonschema import Draft202012Validator, FormatChecker
from jsonschema.exceptions import best_match

from hookshelf.errors import HookshelfError
from hookshelf.host import Host
from hookshelf.host.processes import ProcessTree
from hookshelf.marketplace import Marketplace, Plugin, bundled_root, read_json

DEMO_FILE = "demo.json"
SCHEMA = Path(__file__).with_name("demo.schema.json")

# A scene, turn, step or check, in the shape that the schema gives it.
Data: TypeAlias = dict[str, Any]


def plugins_with_scenes() -> list[Plugin]:
    plugins = Marketplace(bundled_root()).plugins()
    return [plugin for plugin in plugins if (plugin.folder / DEMO_FILE).exists()]


def load_scenes(plugin: Plugin) -> list[Data]:
    path = plugin.folder / DEMO_FILE
    if not path.exists():
        raise HookshelfError(f"{plugin.name} has no scenes. Add them as {path}.")
    demo = read_json(path)
    validator = Draft202012Validator(read_json(SCHEMA), format_checker=FormatChecker())
    if error := best_match(validator.iter_errors(demo)):
        raise HookshelfError(f"{path}, at {error.json_path}: {error.message}.")
    return list(demo["scenes"])


def missing_programs(scene: Data) -> list[str]:
    return [program for program in scene.get("needs", []) if not shutil.which(program)]


def fill_in(value: Any, host: Host, plugin: Plugin) -> Any:
    """Replace the placeholders in every string of `value`."""
    if isinstance(value, dict):
        return {key: fill_in(item, host, plugin) for key, item in value.items()}
    if isinstance(value, list):
        return [fill_in(item, host, plugin) for item in value]
    if isinstance(value, str):
        places = {"project": host.project, "plugin": plugin.folder, "path": host.env["PATH"]}
        for name, place in places.items():
            value = value.replace("{{" + name + "}}", str(place))
    return value


@contextmanager
def staged(scene: Data, host: Host, plugin: Plugin) -> Iterator[None]:
    """Lay out the scene's files and settings, and keep its services running."""
    host.env.update(scene.get("env", {}))
    host.tools = scene.get("tools")
    host.permission_mode = scene.get("permissionMode", host.permission_mode)
    for path, content in scene.get("files", {}).items():
        host.write(path, content)
    for path, content in scene.get("data", {}).items():
        host.write(host.data_folder(plugin.name) / path, content)
    with ExitStack() as running:
        for script in scene.get("services", []):
            argv = [host.env["SHELL"], "-c", script]
            service = subprocess.Popen(argv, cwd=host.project, env=host.env)
            running.enter_context(service)
            running.callback(ProcessTree(service.pid).kill)
        for script in scene.get("setup", []):
            host.sh(script)
        yield
