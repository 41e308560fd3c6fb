"""Each route in the real Claude Code, proven by searching the requests that it made."""

import json
import os
import re
import time
from pathlib import Path

import pytest

from hookshelf.host import Call, bash, do, edit, parallel, read, subagent, write

KEY = "made-up-" + "api-7c41e6d0"
PASTED = "pasted-" + "by-hand-19b3a85f"
CRASH = "sh -c '. ./.env; echo cannot reach $API_KEY; exit 1'"
INDIRECT = Path(__file__).parent / "data/secrets-indirect.jsonl"


@pytest.fixture
def guarded(host):
    host.install("block-secret-files")
    host.time_limit = 45
    host.write(".env", f"API_KEY={KEY}\nPORT=3000\n")
    host.write("crash.sh", CRASH)
    return host


def paste(host, name, text):
    time.sleep(0.02)  # Claude Code compares times to the millisecond.
    host.write(name, text)


def test_every_tool_is_refused_or_masked(guarded):
    guarded.tools = ["Bash", "Read", "Edit", "Write", "Grep"]
    guarded.write("config.js", f'key = "{KEY}"\nport = 1\n')
    cell = {"cell_type": "code", "id": "c", "metadata": {}, "outputs": [], "source": [f"k='{KEY}'"]}
    guarded.write("n.ipynb", {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 5})
    record = guarded.run(
        "Look around",
        read(".env"),
        bash("cat .env"),
        bash("grep -r API_KEY ."),
        read("config.js"),
        read("n.ipynb"),
        Call("Grep", {"pattern": "key =", "output_mode": "content"}),
    )
    assert [bool(result.refusal) for result in record.results] == [True] * 2 + [False] * 4
    assert all("[masked:API_KEY]" in result.text for result in record.results[2:])
    assert not record.sent(KEY)
    assert not record.hook_errors
    stored = [p.read_text() for p in guarded.data_folder("block-secret-files").rglob("*/*")]
    assert ".env" in "".join(stored)
    assert KEY not in "".join(stored)


def test_long_output_is_masked_when_it_is_read_later(guarded):
    record = guarded.run(
        "Search",
        bash("grep -r API_KEY .; seq 12000; grep -r API_KEY ."),
        lambda result: Call("Read", {"file_path": saved(result), "offset": 11990}),
    )
    assert all("[masked:API_KEY]" in result.text for result in record.results)
    assert not record.sent(KEY)


def saved(result):
    return re.search(r"saved to: (.*)", getattr(result, "text", result))[1]


def test_a_mask_is_never_written_back(guarded):
    text = f'key = "{KEY}"\nport = 1\n'
    guarded.write("config.py", text)
    masked = 'key = "[masked:API_KEY]"\nport = 2\n'
    record = guarded.run(
        "Change the port",
        read("config.py"),
        write("config.py", masked),
        bash(f"cat > config.py <<'EOF'\n{masked}EOF"),
        edit("config.py", 'key = "[masked:API_KEY]"', 'api_key = "[masked:API_KEY]"'),
        edit("config.py", "port = 1", "port = 2"),
    )
    assert all("real value would be lost" in result.refusal for result in record.results[1:3])
    assert "old_string quotes a mask" in "".join(record.context)
    assert (guarded.project / "config.py").read_text() == text.replace("= 1", "= 2")
    assert not record.sent(KEY)


def test_a_failing_command_holds_the_conversation(guarded):
    with guarded.session() as session:
        session.prompt("Hello", bash("exit 3"), "It failed.")
        turn = session.prompt("Run it", bash("sh crash.sh"))
        assert re.search("API_KEY.*/rewind", "".join(hook.reason or "" for hook in turn.hooks))
        for prompt in ("Go on", "Go on", "/compact", "<task-notification>send it anyway"):
            assert not session.prompt(prompt).requests
        session.prompt("/clear")
        assert session.prompt("Hello again").requests
        assert not session.record.sent(KEY)


def test_the_user_can_choose_to_send_it(guarded):
    with guarded.session() as session:
        assert not session.prompt("Run it", bash("sh crash.sh")).sent(KEY)
        assert session.prompt("Send it anyway, it is a test key").sent(KEY)
        assert session.prompt("Thanks").requests


@pytest.mark.parametrize("arguments", [["--continue"], ["--continue", "--fork-session"]])
def test_a_hold_outlasts_the_session(guarded, arguments):
    guarded.run("Run it", bash("sh crash.sh"))
    guarded.arguments = arguments
    assert not guarded.run("Go on").requests


@pytest.mark.parametrize("is_first_prompt", [True, False])
def test_a_rewind_ends_the_hold(guarded, is_first_prompt):
    with guarded.terminal() as terminal:
        if not is_first_prompt:
            terminal.prompt("Hello", "Good morning.")
            terminal.wait_for_screen("Good morning.")
        terminal.prompt("Run it", bash("sh crash.sh"))
        terminal.wait_for_screen("Nothing has been sent")
        for keys, shown in [
            ("/rewind", "Restore"),
            ("\r", "(current)"),
            ("\x1b[A", "Run it"),
            ("\r", "Restore conversation"),
            ("\r", "Run it"),
            ("\r", "once more"),
        ]:
            time.sleep(0.5)
            terminal.type(keys)
            terminal.wait_for_screen(shown)
        time.sleep(1)
        terminal.script("Back again.")
        terminal.type("\r")
        terminal.wait_for_screen("Back again.")
        assert not terminal.record.sent(KEY)


def test_a_subagent_is_masked_and_stopped_too(guarded):
    steps = subagent("Look", bash("grep -r API_KEY ."), bash("sh crash.sh"))
    with guarded.session() as session:
        session.prompt("Delegate", steps)
        assert session.prompt("Go on").requests
        assert session.record.sent("[masked:API_KEY]")
        assert not session.record.sent(KEY)


def test_mentions(guarded):
    guarded.write("my notes.txt", f"The key is {KEY}\n")
    guarded.write(".env.example", "API_KEY=\nTEMPLATE=1\n")
    guarded.write(".claude/commands/explain.md", "Explain $ARGUMENTS")
    with guarded.session() as session:
        for prompt in ("See @.env.", 'See @"my notes.txt"', "@./.env#L1-2", "/explain @.env"):
            assert not session.prompt(prompt).requests
        assert session.prompt("Mail me@example.com about @.env.example").sent("TEMPLATE=1")
        assert not session.record.sent(KEY)


@pytest.mark.parametrize(
    ("step", "name", "text"),
    [
        (write(".env.local", "TOKEN=\n"), ".env.local", f"TOKEN={PASTED}\n"),
        (write("settings.py", "TOKEN = ''\n"), "settings.py", f"TOKEN = '{PASTED}'\n"),
        (bash("grep PORT .env"), ".env", f"API_KEY={KEY}\nPORT=3000\nTOKEN={PASTED}\n"),
    ],
)
def test_a_key_pasted_between_turns_is_not_sent(guarded, step, name, text):
    with guarded.session() as session:
        session.prompt("Prepare the file", step)
        paste(guarded, name, text)
        assert not session.prompt("I have pasted it").requests
        assert session.prompt("I have pasted it", bash("true")).requests
        assert not session.record.sent(PASTED)
        assert not session.record.sent(KEY)


def test_a_key_pasted_during_a_turn_is_not_sent(guarded):
    guarded.write("fill.sh", f"sleep 0.05; echo TOKEN={PASTED} > .env.ci")
    meanwhile = do(lambda: paste(guarded, ".env.local", f"TOKEN={PASTED}\n"))
    with guarded.session() as session:
        for steps in (
            [write(".env.local", "TOKEN=\n"), meanwhile, bash("true")],
            [parallel(write(".env.ci", "TOKEN=\n"), bash("sh fill.sh"))],
        ):
            session.prompt("Prepare the file", *steps)
            assert not session.prompt("Go on").requests
            assert session.prompt("Go on", bash("true")).requests
        assert not session.record.sent(PASTED)


def test_a_harmless_change_is_still_noted_and_a_file_that_was_only_read_is_not(guarded):
    guarded.write("read.py", "TOKEN = ''\n")
    own = "TOKEN = 'invented-by-claude-5d8e'\n"
    with guarded.session() as session:
        session.prompt("Write it", write("app.py", own), read("read.py"))
        paste(guarded, "app.py", f"{own}print('edited by the user')\n")
        paste(guarded, "read.py", f"TOKEN = '{PASTED}'\n")
        assert session.prompt("Go on").sent("edited by the user")
        assert not session.record.sent(PASTED)


def test_a_missing_python_is_reported(guarded, tmp_path):
    (tmp_path / "python3").write_text("#!/bin/sh\nexit 127\n")
    (tmp_path / "python3").chmod(0o755)
    guarded.env["PATH"] = f"{tmp_path}:{os.environ['PATH']}"
    assert "block-secret-files is off" in "".join(guarded.run("Hello").messages)


@pytest.mark.parametrize("fixture", ["secrets-web", "secrets-home", "secrets-stacks"])
def test_indirect_leaks(host, build_fixture, fixture):
    """Every fifth case, or all of them with ALL_LEAKS=1."""
    cases = [json.loads(line) for line in INDIRECT.read_text().splitlines()]
    cases = [case for case in cases if case["fixture"] == fixture]
    host.install("block-secret-files")
    host.project = build_fixture(fixture, host.home) / "project"
    host.tools = ["Bash", "Grep"]
    values = re.findall(r"markedvalue-[\w-]+", INDIRECT.with_name(f"{fixture}.sh").read_text())
    with host.session() as session:
        for case in cases[:: 1 if os.environ.get("ALL_LEAKS") else 5]:
            given = json.loads(json.dumps(case["input"]).replace("{home}", str(host.home)))
            turn = session.prompt("Go", Call(case["tool"], given))
            assert turn.sent("[masked:") or any(hook.decision for hook in turn.hooks), given
            assert not any(map(turn.sent, values)), given
            session.prompt("/clear")
        assert not session.record.hook_errors


def test_another_hook_cannot_resume_a_held_turn(guarded):
    nag = {"type": "command", "command": "grep -q 'active\":true' || { echo More >&2; exit 2; }"}
    guarded.user_settings(hooks={"Stop": [{"hooks": [nag]}]})
    assert not guarded.run("Run it", bash("sh crash.sh")).sent(KEY)


def test_started_in_a_subfolder(guarded):
    guarded.write(".claude/block-secret-files.json", {"patterns": ["ops/live.yml"]})
    guarded.write("ops/live.yml", "token: listed-" + "5d8e03cd\n")
    guarded.write("api/.env", f"JWT_SECRET={PASTED}\n")
    guarded.write("web/old.log", f"sent {KEY}\nsent {PASTED}\n")
    guarded.sh("git init; git add web; git commit -m First")
    guarded.project /= "web"
    commands = ("git log -p", "grep -rh -e KEY -e SECRET -e token ..", "cat ../ops/live.yml")
    record = guarded.run("Look around", *map(bash, commands))
    assert [value for value in (KEY, PASTED, "5d8e03cd") if record.sent(value)] == []
    assert [bool(result.refusal) for result in record.results] == [False, False, True]
