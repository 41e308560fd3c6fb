"""Makes the harmless call that a plugin's probe.json describes, in a scratch project."""

import json
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator, FormatChecker
from jsonschema.exceptions import best_match

from hookkit.testing import HookCrashed, PluginRunner, payload
from hookshelf.doctor.programs import TIME_LIMIT, run, search_path
from hookshelf.errors import HookshelfError
from hookshelf.host.processes import ProcessTree
from hookshelf.marketplace import Plugin, read_json

PROBE_FILE = "probe.json"
SCHEMA = Path(__file__).with_name("probe.schema.json")
_REPEAT_SECONDS = 0.1


@dataclass(frozen=True)
class Outcome:
    about: str
    passed: bool
    answer: str
    seconds: float

    @property
    def verdict(self) -> str:
        if not self.passed:
            return "FAILED"
        first = self.answer.partition("\n")[0]
        return first if first in ("deny", "ask") else "reports"


def load_probe(plugin: Plugin) -> dict[str, Any] | None:
    path = plugin.folder / PROBE_FILE
    if not path.exists():
        return None
    probe: dict[str, Any] = read_json(path)
    schema = {**read_json(SCHEMA), "$ref": f"#/$defs/{plugin.kind}"}
    validator = Draft202012Validator(schema, format_checker=FormatChecker())
    if fault := best_match(validator.iter_errors(probe)):
        raise HookshelfError(f"{path}, at {fault.json_path}: {fault.message}.")
    return probe


def fire(plugin: Plugin, python: str) -> Outcome | None:
    """Probe the plugin, which leaves bytecode in its folder. None if it has no probe."""
    probe = load_probe(plugin)
    if probe is None:
        return None
    first = _attempt(plugin, probe, python)
    # A hook's first call compiles its code, so it is the second that shows what a call costs.
    return _attempt(plugin, probe, python) if first.passed and plugin.kind == "hooks" else first


def _attempt(plugin: Plugin, probe: dict[str, Any], python: str) -> Outcome:
    with tempfile.TemporaryDirectory(prefix="hookshelf-", ignore_cleanup_errors=True) as scratch:
        stage = _Stage(plugin, probe, python, Path(scratch).resolve())
        call: Callable[[], str] = stage.send if plugin.kind == "hooks" else stage.first_line
        start = time.perf_counter()
        try:
            stage.prepare()
            start = time.perf_counter()
            answer = call()
            passed = re.search(stage.probe["expect"], answer) is not None
        except (HookCrashed, OSError, ValueError, subprocess.TimeoutExpired) as fault:
            answer, passed = str(fault), False
        return Outcome(probe["about"], passed, answer, time.perf_counter() - start)


class _Stage:
    def __init__(self, plugin: Plugin, probe: dict[str, Any], python: str, root: Path) -> None:
        self._plugin = plugin
        self._project = root / "project"
        self._runner = PluginRunner(plugin.folder, root / "home", python)
        project = json.dumps(self._project.as_posix())[1:-1]
        self.probe: dict[str, Any] = json.loads(json.dumps(probe).replace("{{project}}", project))
        self._env = {
            **self._runner.environment(self._project),
            "PATH": os.pathsep.join([os.path.dirname(python), search_path()]),
            "TMPDIR": str(root),
            "GIT_CEILING_DIRECTORIES": str(root),
            **self.probe.get("env", {}),
        }

    def prepare(self) -> None:
        for key, folder in (("files", self._project), ("data", self._runner.data)):
            folder.mkdir(parents=True)
            for name, text in self.probe.get(key, {}).items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(text.encode())
        for command in self.probe.get("setup", []):
            self._shell(command)

    def send(self) -> str:
        fields = {"cwd": self._project, **self.probe["event"]}
        event = payload(fields["hook_event_name"], **fields)
        answer = self._runner.send(event, options=self.probe.get("options"), env=self._env)
        parts = (answer.verdict, answer.reason, answer.to_claude, answer.to_user, answer.terminal)
        return "\n".join(filter(None, parts))

    def first_line(self) -> str:
        """Start the monitor, and return what it says first."""
        command = read_json(self._plugin.config_file)[0]["command"]
        monitor = subprocess.Popen(
            ["sh", "-c", command],
            cwd=self._project,
            env=self._env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        assert monitor.stdout
        with monitor, ThreadPoolExecutor(1) as reader:
            processes = ProcessTree(monitor.pid)
            try:
                line = reader.submit(monitor.stdout.readline)
                deadline = time.monotonic() + TIME_LIMIT
                while not wait([line], _REPEAT_SECONDS).done and time.monotonic() < deadline:
                    if "meanwhile" in self.probe:
                        self._shell(self.probe["meanwhile"])
            finally:
                processes.kill()
            return line.result().decode("utf-8", "replace").strip()

    def _shell(self, command: str) -> None:
        done = run(["sh", "-c", command], self._project, self._env)
        if done.returncode:
            raise HookCrashed(f"`{command}` failed: {done.stderr.strip()}")
