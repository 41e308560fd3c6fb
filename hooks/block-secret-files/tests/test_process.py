"""The plugin as a process: bad input, bad surroundings, and what an ordinary call imports."""

import json
import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from hookkit.testing import payload, tool_call

KEY = "made-up-" + "api-7c41e6d0"


@pytest.fixture
def shop(place):
    place.write(".env", f"API_KEY={KEY}\nEMPTY=\n")
    place.write(".env.example", "API_KEY=\n")
    place.write("src/app.py", "print(1)\n")
    return place


def output(shop, text):
    return payload("PostToolUse", shop.project, tool_response={"stdout": text})


def test_a_refusal_says_how_to_go_on(shop):
    command = f"echo STRIPE_KEY={KEY}x >> .env"
    assert shop.runner.send(tool_call("Bash", shop.project, command=command)).reason == (
        "block-secret-files: this would change .env, which is secret (environment file).\n"
        "Its keys, without their values: API_KEY, EMPTY (empty).\n"
        "Its template, which you may read and edit: .env.example.\n"
        "Ask the user to add or change the line themselves: `STRIPE_KEY=<value>` in .env."
    )


@pytest.mark.parametrize("line", ["c2VjcmV0dmFsdWU=", "hunter2hunter2==", "Zx8kQ2mP9vLt: x", KEY])
def test_a_stray_value_is_not_taken_for_a_key_name(shop, line):
    shop.write(".env", f"A_KEY=1\n{line}\n")
    reason = shop.runner.send(tool_call("Read", shop.project, file_path=".env")).reason
    assert "values: A_KEY.\n" in reason


@pytest.mark.parametrize("stdin", [b"", b'{"hook_event_name": "PreTo', b"[]", b"\xff"])
def test_a_broken_payload_asks(shop, stdin):
    assert shop.runner.send(tool_call("Read", shop.project), stdin=stdin).verdict == "ask"


@pytest.mark.parametrize("name", ["PreToolUse", "PostToolBatch", "UserPromptSubmit"])
def test_a_mistyped_payload_is_reported(shop, name):
    event = payload(name, shop.project, tool_input=7, tool_calls=7, prompt=7)
    assert "block-secret-files failed" in shop.runner.send(event).to_user


def test_large_payloads(shop):
    text = "process.env.A http://a@b token eyJ sk-\n" * 50_000
    assert shop.runner.send(output(shop, text + KEY)).output["stdout"] == text + "[masked:API_KEY]"
    command = f"cat > notes <<'EOF'\n{text * 5}EOF\ncat .env"
    assert shop.runner.send(tool_call("Bash", shop.project, command=command)).verdict == "deny"


def test_output_that_is_too_much_work_is_withheld(shop):
    answer = shop.runner.send(output(shop, "sk- " * 500_000 + KEY))
    assert answer.output["stdout"].startswith("[withheld")


def test_too_many_paths_are_not_let_through(shop):
    paths = [f"./{number}" for number in range(10_001)]
    assert shop.runner.send(tool_call("mcp__a__read", shop.project, paths=paths)).verdict == "ask"
    prompt = payload("UserPromptSubmit", shop.project, prompt=" @".join(["", *paths]))
    assert "too many" in shop.runner.send(prompt).reason


def test_odd_files_do_not_hang_it(shop):
    os.mkfifo(shop.project / ".env.pipe")
    for name, target in [("loop.pem", "loop.pem"), ("zero.key", "/dev/zero"), ("again", ".")]:
        (shop.project / name).symlink_to(target)
    with open(shop.project / "huge.env", "wb") as file:
        file.truncate(10**10)
    assert not shop.runner.send(payload("SessionStart", shop.project))
    assert shop.runner.send(output(shop, KEY)).output == {"stdout": "[masked:API_KEY]"}
    for name in (".env.pipe", "huge.env"):
        call = tool_call("Bash", shop.project, command=f"cat zero.key loop.pem {name}")
        assert shop.runner.send(call).verdict == "deny"


@pytest.mark.parametrize("damage", [None, b"{", b'{"paths": [1], "due": "x"}'])
def test_without_usable_state(shop, damage):
    shop.write("src/deep/.env", "DEEP_KEY=deep-value-19b3\n")
    shop.runner.send(payload("SessionStart", shop.project))
    for path in shop.runner.data.glob("cache/*"):
        path.write_bytes(damage or b"")
    if damage is None:
        shutil.rmtree(shop.runner.data)
        shop.runner.data.touch()
    answer = shop.runner.send(output(shop, "é deep-value-19b3"), env={"LC_ALL": "C"})
    assert answer.output == {"stdout": "é [masked:DEEP_KEY]"}
    assert not shop.runner.send(payload("UserPromptSubmit", shop.project))


def test_in_a_deleted_folder(shop):
    event = tool_call("Bash", shop.project / "gone", command=f"git add -A; cat {shop.project}/.env")
    assert shop.runner.send(event).verdict == "deny"


def test_twenty_at_once(shop):
    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(shop.runner.send, [output(shop, KEY)] * 20))
    assert {answer.output["stdout"] for answer in answers} == {"[masked:API_KEY]"}


def test_ordinary_calls_import_nothing_slow(shop):
    shop.runner.send(payload("SessionStart", shop.project))
    for event in [
        tool_call("Read", shop.project, file_path=str(shop.project / "src/app.py")),
        tool_call("Bash", shop.project, command="cd src && python3 app.py | tail -5"),
        tool_call("Bash", shop.project, command="source .env && npm test 2>&1"),
        tool_call("Bash", shop.project, command="git add -A && git commit -m 'Fix it; again'"),
        output(shop, "const a = process.env.TOKEN; // see .env.example\n"),
        payload("PostToolBatch", shop.project),
    ]:
        python, *arguments = shop.runner.command_lines(event)[0]
        done = subprocess.run(
            [python, "-X", "importtime", *arguments],
            input=json.dumps(event),
            env=shop.runner.environment(shop.project),
            capture_output=True,
            text=True,
            check=True,
        )
        imported = {line.split()[-1] for line in done.stderr.splitlines()}
        assert "hookkit.run" in imported
        assert imported.isdisjoint({"re", "json", "typing", "subprocess", "hookkit.shell"})
