"""run_hook, through a small plugin that is started as the host would start it."""

import json

import pytest

from hookkit.testing import Answer, PluginRunner, payload, tool_call
from hookshelf.marketplace import Plugin
from hookshelf.sync import apply

MAIN = """
import sys
from hookkit.replies import deny, tell_user
from hookkit.run import ask_the_user, run_hook

def handle(event):
    command = event["tool_input"]["command"]
    if command == "crash":
        raise KeyError("the-password")
    if command == "hang":
        import re
        re.match("(a+)+b", "a" * 99)
    if command == "modules":
        return tell_user(" ".join(sys.modules))
    return deny("Nicht so: ✋") if command == "bad" else None

def main():
    handlers = {"PreToolUse": handle, "Stop": handle, "TaskCompleted": lambda _: deny("Später")}
    run_hook("sample", handlers, on_failure=ask_the_user, seconds=2)
"""


@pytest.fixture(scope="module")
def runner(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a plugin")
    script = "${CLAUDE_PLUGIN_ROOT}/scripts/run.py"
    handlers = [{"type": "command", "command": "python3", "args": ["-I", "-S", script]}]
    hooks = {name: [{"hooks": handlers}] for name in ("Stop", "TaskCompleted", "SessionEnd")}
    hooks["PreToolUse"] = [{"matcher": "Bash", "hooks": handlers}]
    apply.write(
        {
            folder / "scripts/sample/__init__.py": b"",
            folder / "scripts/sample/main.py": MAIN.encode(),
            folder / "hooks/hooks.json": json.dumps({"hooks": hooks}).encode(),
        }
    )
    apply.write(apply.plugin_changes(Plugin(folder)))
    return PluginRunner(folder, folder / "home")


def test_is_silent_with_nothing_to_say(runner):
    assert not runner.send(tool_call("Bash", command="ls"))
    assert not runner.send(payload("SessionEnd"))
    assert not runner.send(tool_call("Read", command="bad"))


def test_replies_in_any_locale(runner):
    env = {"LC_ALL": "C"}
    assert runner.send(tool_call("Bash", command="bad"), env=env) == Answer("deny", "Nicht so: ✋")
    assert runner.send(payload("TaskCompleted"), env=env) == Answer("deny", "Später")


def test_a_guard_asks_when_it_crashes_and_does_not_quote_the_error(runner):
    answer = runner.send(tool_call("Bash", command="crash"))
    assert answer.verdict == "ask"
    assert answer.to_user == "sample failed: KeyError at main.py:9. This call was not checked."
    assert "the-password" not in repr(answer)


def test_a_guard_asks_at_its_deadline(runner):
    answer = runner.send(tool_call("Bash", command="hang"))
    assert answer.verdict == "ask"
    assert "no answer after 2 s" in answer.reason


def test_other_events_go_on_after_a_crash(runner):
    answer = runner.send(payload("Stop"))
    assert answer.verdict is None
    assert "The work goes on" in answer.to_user


@pytest.mark.parametrize(
    "stdin", [b"", b'{"tool_name": "Ba', b"[]", b"\xff\xfe", b"[" * 10**6], ids=range(5)
)
def test_a_guard_asks_on_a_broken_payload(runner, stdin):
    answer = runner.send(tool_call("Bash"), stdin=stdin)
    assert answer.verdict == "ask"
    assert "its input" in answer.reason


def test_imports_nothing_slow(runner):
    imported = runner.send(tool_call("Bash", command="modules")).to_user.split()
    assert "hookkit.run" in imported
    assert not {"re", "json", "typing", "enum", "collections", "subprocess"} & set(imported)
