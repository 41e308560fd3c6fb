import json
import subprocess
import sys
from pathlib import Path

import pytest

from hookkit.testing import PluginRunner, payload

PLUGIN = Path(__file__).parents[1]


class Project:
    """A trusted repository, changed as Claude Code's tools would change it."""

    def __init__(self, tmp_path, real_tool):
        self.root = tmp_path / "my project"
        self.root.mkdir()
        self.runner = PluginRunner(PLUGIN, tmp_path / "home")
        self.options = {"trusted_roots": str(self.root)}
        self._real_tool = real_tool
        self.sh("git init -q")

    def sh(self, command):
        env = self.runner.environment(self.root)
        subprocess.run(["bash", "-c", command], cwd=self.root, env=env, check=True)

    def put(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes((text if isinstance(text, str) else json.dumps(text)).encode())
        return path

    def text(self, name):
        return (self.root / name).read_bytes().decode()

    def install(self, tool):
        place = ".venv/bin" if tool in ("ruff", "black") else "node_modules/.bin"
        (self.root / place).mkdir(parents=True, exist_ok=True)
        (self.root / place / tool).symlink_to(self._real_tool(tool))

    def script(self, name, code):
        self.put(name, f"#!{sys.executable} -IS\nimport os, sys, time\n{code}\n").chmod(0o755)

    def command(self, code, **settings):
        self.script("check", f"path = sys.argv[1]\ntext = open(path).read()\n{code}")
        self.put(".claude/project-checks.json", {"command": "./check {file}", **settings})

    def send(self, event, cwd=".", **fields):
        call = payload(event, self.root / cwd, **fields)
        env = {"CLAUDE_PROJECT_DIR": str(self.root)}
        return self.runner.send(call, options=self.options, env=env)

    def write(self, name, text):
        return self.announce(self.put(name, text), "Write", {"type": "create"})

    def edit(self, name, old, new):
        before = self.text(name)
        assert old in before
        path = self.put(name, before.replace(old, new, 1))
        return self.announce(path, "Edit", {"originalFile": before.replace("\r\n", "\n")})

    def announce(self, path, tool, response):
        call = {"tool_name": tool, "tool_input": {"file_path": str(path)}}
        return self.send("PostToolUse", **call, tool_response=response)

    def bash(self, command, ends_in="."):
        self.sh(command)
        return self.send("PostToolUse", ends_in, tool_input={"command": command})

    def run(self, *args):
        env = self.runner.environment(self.root)
        env["CLAUDE_PLUGIN_OPTION_TRUSTED_ROOTS"] = self.options["trusted_roots"]
        argv = [self.runner.python, "-IS", PLUGIN / "scripts/run.py", *args]
        return subprocess.run(argv, cwd=self.root, env=env, capture_output=True, text=True)


@pytest.fixture
def project(tmp_path, real_tool):
    return Project(tmp_path, real_tool)


@pytest.fixture
def ruff(project):
    project.install("ruff")
    project.put("ruff.toml", 'extend-exclude = ["gen"]\n[lint]\nselect = ["F"]\n')
    return project
