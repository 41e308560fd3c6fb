"""Every handler of every hook, with bad input and in bad surroundings.

The runner raises on a traceback or a wrong exit status, and gives up on a hang.
"""

import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from hookkit.testing import PluginRunner, payload
from hookshelf.demo.scenes import plugins_with_scenes
from hookshelf.marketplace import read_json

HOOKS = [plugin for plugin in plugins_with_scenes() if plugin.kind == "hooks"]
EVENTS = {plugin.name: list(read_json(plugin.config_file)["hooks"]) for plugin in HOOKS}
LARGE = "a line of ordinary text, with ü and $HOME\n" * 240_000


class Hook:
    def __init__(self, plugin, folder):
        self.runner = PluginRunner(plugin.folder, folder)
        self.project = folder / "prøject"
        self.project.mkdir()
        self.events = [
            payload(name, self.project, context_window={"context_window_size": 200_000})
            for name in EVENTS[plugin.name]
        ]
        self.options = {"trusted_roots": str(folder), "output": "terminal"}

    def send(self, event, **more):
        return self.runner.send(event, options=self.options, **more)

    def works(self, event, **more):
        """Whether it gave no verdict and reported no failure of its own."""
        answer = self.send(event, **more)
        return answer.verdict is None and answer.output is None and not answer.to_user


@pytest.fixture(params=HOOKS, ids=lambda plugin: plugin.name)
def hook(request, tmp_path):
    return Hook(request.param, tmp_path)


def test_an_unreadable_payload_is_reported(hook):
    event = next(event for event in hook.events if event["hook_event_name"] != "SessionStart")
    for stdin in (b"", json.dumps(event).encode()[:-20], b"[1]", b"\xff\x00"):
        assert "its input" in hook.send(event, stdin=stdin).to_user


@pytest.mark.parametrize("wrong", [None, 7, ["x"]])
def test_mistyped_fields_never_allow_or_show_a_traceback(hook, wrong):
    for event in hook.events:
        named = {key: event[key] for key in ("hook_event_name", "tool_name") if key in event}
        answer = hook.send(
            event, stdin=json.dumps({**dict.fromkeys(event, wrong), **named}).encode()
        )
        assert answer.verdict != "allow"
        assert "Traceback" not in repr(answer)


def test_ten_megabytes(hook):
    call = {
        "tool_input": {"command": f"cat <<'EOF'\n{LARGE}EOF"},
        "tool_response": {"stdout": LARGE},
    }
    large = {
        **call,
        "tool_calls": [{**call, "tool_name": "Bash", "tool_response": LARGE, "tool_use_id": "1"}],
        **dict.fromkeys(("prompt", "last_assistant_message", "error"), LARGE),
    }
    for event in hook.events:
        assert hook.works({key: large.get(key, value) for key, value in event.items()})


def test_a_data_folder_that_cannot_be_made(hook):
    (hook.project / "file").touch()
    env = {"CLAUDE_PLUGIN_DATA": str(hook.project / "file/data"), "LC_ALL": "C"}
    assert all(hook.works(event, env=env) for event in hook.events)


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot delete a folder that is in use")
def test_a_deleted_working_folder(hook):
    for event in hook.events:
        for line in hook.runner.command_lines(event):
            hook.project.mkdir(exist_ok=True)
            done = subprocess.run(
                ["sh", "-c", 'rmdir "$PWD" && exec "$@"', "sh", *line],
                input=json.dumps(event).encode(),
                cwd=hook.project,
                env=hook.runner.environment(hook.project),
                capture_output=True,
            )
            assert done.returncode == 0
            assert b"Traceback" not in done.stderr
            assert b"failed" not in done.stdout


def test_twenty_calls_at_once_and_then_corrupt_state(hook):
    with ThreadPoolExecutor(20) as pool:
        assert all(pool.map(hook.works, (hook.events * 20)[:20]))
    for damage in (b"\xff{", b"[]"):
        for file in hook.runner.data.glob("cache/*"):
            file.write_bytes(damage)
        assert all(map(hook.works, hook.events))
