"""The plugin as a whole process, called through its hooks.json."""

import json
import subprocess
from pathlib import Path

import pytest

from hookkit.testing import PluginRunner, payload, tool_call

PLUGIN = Path(__file__).parents[1]
RESET = "git reset --hard"


@pytest.fixture
def box(shared_sandbox):
    return shared_sandbox("git-dirty")


@pytest.fixture
def plugin(box):
    return PluginRunner(PLUGIN, box.home)


@pytest.mark.parametrize(
    ("tool", "command"),
    [
        ("Bash", RESET),
        ("Monitor", RESET),
        ("PowerShell", "Set-Location src; & git.exe restore app.py"),
        ("PowerShell", "Remove-Item -Recurse -Force .git"),
    ],
)
def test_each_shell_tool_is_guarded(box, plugin, tool, command):
    assert plugin.send(tool_call(tool, box.project, command=command)).verdict == "deny"


@pytest.mark.parametrize(
    ("command", "verdict"),
    [
        pytest.param("cat <<'E'\n" + f"{RESET}\n" * 600_000 + f"E\n{RESET}", "deny", id="heredoc"),
        pytest.param("git status && " * 5000 + RESET, "deny", id="chain"),
        pytest.param("echo " + "$(echo " * 3000 + ")" * 3000, "ask", id="nesting"),
        pytest.param("git checkout 'a\0b' \ud800 -- '" + RESET, None, id="odd-text"),
        pytest.param("git -c 'alias.a=!git a' a", None, id="endless-alias"),
    ],
)
def test_extreme_commands_get_an_answer(box, plugin, command, verdict):
    answer = plugin.send(tool_call("Bash", box.project, command=command))
    assert answer.verdict == verdict
    assert not answer.to_user


@pytest.mark.parametrize("stdin", [b"", b'{"hook_event_name": "PreTool', b"[]"])
def test_a_broken_payload_is_asked_about(box, plugin, stdin):
    assert plugin.send(tool_call("Bash", box.project), stdin=stdin).verdict == "ask"


def test_a_deleted_folder_has_nothing_to_lose(box, plugin):
    assert not plugin.send(tool_call("Bash", box.project / "gone", command=RESET))


def test_a_repository_that_git_cannot_read_is_asked_about(dirty):
    (dirty.project / ".git/index").write_text("not an index")
    reply = dirty.judge(RESET)
    assert reply.verdict == "ask"
    assert "index" in reply.reason


def test_a_missing_python_is_reported_at_start_up(box, plugin):
    event = payload("SessionStart", box.project)
    assert not plugin.send(event)
    (line,) = plugin.command_lines(event)
    done = subprocess.run(["/bin/sh", *line[1:]], env={"PATH": "/nowhere"}, capture_output=True)
    assert "git-guardrails is off" in json.loads(done.stdout)["systemMessage"]


@pytest.mark.parametrize(
    ("command", "also_unwanted"), [("git log", {"os", "git_guardrails.verdict"}), (RESET, set())]
)
def test_slow_modules_stay_unloaded(box, plugin, command, also_unwanted):
    event = tool_call("Bash", box.project, command=command)
    ((python, *args),) = plugin.command_lines(event)
    done = subprocess.run(
        [python, "-X", "importtime", *args],
        input=json.dumps(event),
        env=box.env,
        capture_output=True,
        text=True,
    )
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "git_guardrails.screen" in loaded
    assert not loaded & {"re", "json", "typing", "subprocess", "pathlib", *also_unwanted}
