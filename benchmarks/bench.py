"""What a suite builds its cases with."""

import json
import os
import runpy
import subprocess
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import click

from benchmarks.timing import Call
from hookkit.testing import PluginRunner, plugin_python
from hookshelf.marketplace import Marketplace, bundled_root

TOOLS = runpy.run_path(str(bundled_root() / "scripts/outside_tools.py"))["PLACES"]


@dataclass(frozen=True)
class Case:
    """Our call, and the calls besides the empty interpreter that it is measured against."""

    name: str
    ours: Call
    against: Mapping[str, Call] = field(default_factory=dict)


class Bench:
    """A scratch home folder for one suite."""

    def __init__(self, name: str, home: Path, peers: Mapping[str, list[str]]) -> None:
        self.home = home
        self.peers = peers
        self._name = name

    @property
    def runner(self) -> PluginRunner:
        return PluginRunner(Marketplace(bundled_root()).plugin(self._name).folder, self.home)

    def call(self, argv: list[str], cwd: Path) -> Call:
        return Call(argv, cwd, PluginRunner(bundled_root(), self.home).environment(cwd))

    def empty_interpreter(self) -> Call:
        script = self.home / "empty.py"
        script.touch()

        return self.call([plugin_python(), "-I", "-S", str(script)], self.home)

    def hook(
        self,
        name: str,
        event: Mapping[str, Any],
        *,
        speaks: bool | None = False,
        env: Mapping[str, str] | None = None,
        before: Callable[[], object] | None = None,
        against: Mapping[str, Call] | None = None,
    ) -> Case:
        """The plugin's handler for an event, beside each peer.

        `speaks` says whether it should reply, so that a broken hook is never timed as a fast one.
        """
        if before:
            before()
        answer = self.runner.send(event, env=env)
        if speaks is not None and bool(answer) != speaks:
            raise click.ClickException(f"{self._name}, {name}: unexpected answer {answer}")
        variables = {**self.runner.environment(event["cwd"]), **(env or {})}

        def call(argv: list[str]) -> Call:
            return Call(argv, Path(event["cwd"]), variables, json.dumps(event).encode(), before)

        [ours] = self.runner.command_lines(event)
        peers = {peer: call(argv) for peer, argv in self.peers.items()}
        return Case(name, call(ours), {**(against or {}), **peers})

    def repository(self, name: str, files: Mapping[str, str]) -> Path:
        """A git repository with these files committed."""
        folder, an_hour_ago = self.home / name, time.time() - 3600
        for path, text in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text, encoding="utf-8")
            # git reads again every file that is as new as its index, which few real ones are.
            os.utime(folder / path, (an_hour_ago, an_hour_ago))
        self.git(folder, "init -qb main", "add -A", "-c gc.auto=0 commit -qm Start")
        return folder

    def git(self, folder: Path, *commands: str) -> None:
        git = ["git", "-c", "user.name=Bench", "-c", "user.email=bench@example.com"]
        for arguments in commands:
            call = self.call([*git, *arguments.split()], folder)
            subprocess.run(call.argv, cwd=call.cwd, env=call.env, check=True)


def source_tree(count: int) -> dict[str, str]:
    """Small source files, a hundred to a folder."""
    return {f"src/m{n // 100}/f{n % 100}.py": f"VALUE = {n}\n" for n in range(count)}
