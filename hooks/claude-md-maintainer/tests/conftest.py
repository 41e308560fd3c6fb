import itertools
import json
import subprocess
from pathlib import Path

import pytest

from hookkit.testing import PluginRunner, payload

PLUGIN = Path(__file__).parents[1]
REJECTED = (
    "The user doesn't want to proceed with this tool use. The tool use was rejected (eg. if it was"
    " a file edit, the new_string was NOT written to the file). To tell you how to proceed, the"
    " user said:\n"
)


class Transcript:
    """Writes entries in the shapes that Claude Code writes."""

    def __init__(self, path):
        self.path = path
        self._ids = itertools.count()

    def add(self, entry):
        with self.path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(entry) + "\n")

    def user(self, content, **fields):
        self.add({"type": "user", "message": {"role": "user", "content": content}, **fields})

    def call(self, tool, output="", is_error=False, **given):
        name = f"toolu_{next(self._ids)}"
        use = {"type": "tool_use", "id": name, "name": tool, "input": given}
        self.add({"type": "assistant", "message": {"role": "assistant", "content": [use]}})
        result = {"type": "tool_result", "tool_use_id": name, "content": output}
        self.user([{**result, "is_error": is_error}])

    def bash(self, command, output=""):
        self.call("Bash", output, output.startswith("Exit code"), command=command)

    def reject(self, command, reason):
        self.call("Bash", REJECTED + reason, True, command=command)


class Project:
    def __init__(self, folder, home):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.inbox = folder / ".claude/claude-md-inbox.md"
        self.runner = PluginRunner(PLUGIN, home)

    def write(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())

    def sh(self, script):
        env = self.runner.environment(self.folder)
        return subprocess.check_output(script, shell=True, cwd=self.folder, env=env, text=True)

    def stop(self, transcript, **keywords):
        event = payload("Stop", self.folder, transcript_path=str(transcript.path))
        return self.runner.send(event, **keywords)

    @property
    def entries(self):
        text = self.inbox.read_text(encoding="utf-8") if self.inbox.exists() else ""
        return [line for line in text.splitlines() if line.startswith("- [")]


@pytest.fixture
def new_transcript(tmp_path):
    numbers = itertools.count()
    return lambda: Transcript(tmp_path / f"session-{next(numbers)}.jsonl")


@pytest.fixture
def transcript(new_transcript):
    return new_transcript()


@pytest.fixture
def new_project(tmp_path):
    return lambda name: Project(tmp_path / name, tmp_path / "home")


@pytest.fixture
def project(new_project):
    return new_project("my project")


@pytest.fixture
def lessons(tmp_path):
    """The inbox lines that a transcript gives, without a process."""
    from claude_md_maintainer.session import Session

    def read(transcript):
        session = Session(str(tmp_path), {})
        session.catch_up(str(transcript.path), None)
        return [lesson.line for lesson in session.lessons]

    return read
