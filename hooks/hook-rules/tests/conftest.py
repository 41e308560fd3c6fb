import textwrap
from pathlib import Path

import pytest

from hook_rules.main import handle
from hookkit.replies import Reply
from hookkit.testing import PluginRunner, payload, tool_call


class Place:
    """A home and a project to put rules in."""

    def __init__(self, root):
        self.home, self.project = root / "home", root / "project"
        for folder in (self.home, self.project):
            (folder / ".claude").mkdir(parents=True)
        self.runner = PluginRunner(Path(__file__).parents[1], self.home)

    def rule(self, keys, message="Mind this.", name="one", where="project"):
        return self.file(f"---\n{textwrap.dedent(keys).strip()}\n---\n{message}\n", name, where)

    def file(self, content, name="one", where="project"):
        path = getattr(self, where) / f".claude/hookify.{name}.local.md"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def call(self, tool, **tool_input):
        return handle(tool_call(tool, self.project, **tool_input)) or Reply()

    def bash(self, command):
        return self.call("Bash", command=command)

    def event(self, name, **fields):
        return handle(payload(name, self.project, **fields)) or Reply()


@pytest.fixture
def place(tmp_path, monkeypatch):
    made = Place(tmp_path)
    monkeypatch.delenv("CLAUDE_CONFIG_DIR", raising=False)
    monkeypatch.delenv("CLAUDE_CODE_SESSION_ATTENDED", raising=False)
    for name, value in made.runner.environment(made.project).items():
        monkeypatch.setenv(name, value)
    return made
