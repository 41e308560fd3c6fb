"""The hook as a process, on bad days."""

import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from hookkit.testing import tool_call


@pytest.fixture
def event(place):
    place.rule("event: bash\naction: block\npattern: rm\\s+-rf", "⛔ No.")
    return tool_call("Bash", place.project, command="rm -rf x")


@pytest.mark.parametrize("stdin", [b"", b'{"hook_event_name": "PreT', b"[]"])
def test_an_unreadable_payload_is_put_to_the_user(place, event, stdin):
    assert place.runner.send(event, stdin=stdin).verdict == "ask"


@pytest.mark.parametrize("given", [None, [], {"command": 7}, {"command": None}])
def test_a_mistyped_input_matches_nothing(place, event, given):
    assert not place.runner.send({**event, "tool_input": given})


def test_ten_megabytes(place, event):
    event["tool_input"]["command"] = "echo words\n" * 1_000_000 + "rm -rf x"
    assert place.runner.send(event).verdict == "deny"


def test_a_bad_environment(place, event):
    env = {"LC_ALL": "C", "CLAUDE_PLUGIN_DATA": f"{os.devnull}/data"}
    env["CLAUDE_PROJECT_DIR"] = str(place.project)
    answer = place.runner.send({**event, "cwd": str(place.project / "gone")}, env=env)
    assert "⛔ No." in answer.reason


def test_a_pattern_that_python_warns_about(place, event):
    place.rule("event: bash\naction: block\npattern: [[r]m")
    assert place.runner.send(event).verdict == "deny"


def test_a_damaged_cache(place, event):
    place.runner.send(event)
    for path in (place.runner.data / "cache").iterdir():
        path.write_bytes(path.read_bytes()[:-9])
    assert place.runner.send(event).verdict == "deny"


def test_files_that_cannot_be_read(place, event):
    os.mkfifo(place.project / ".claude/hookify.pipe.md")
    (place.project / ".claude/hookify.link.md").symlink_to("nowhere")
    answer = place.runner.send(event)
    assert (answer.verdict, answer.to_user.count("cannot be read")) == ("deny", 2)


def test_twenty_calls_at_once_name_a_broken_rule_once(place, event):
    place.rule("pattern: (", name="broken")
    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(place.runner.send, [event] * 20))
    assert {answer.verdict for answer in answers} == {"deny"}
    assert sum(bool(answer.to_user) for answer in answers) == 1


def test_an_ordinary_call_imports_nothing_slow(place, event):
    place.rule("conditions:\n  - field: run\n    pattern: ^sudo ", name="run")
    place.runner.send(event)
    [[python, *arguments]] = place.runner.command_lines(event)
    ordinary = json.dumps(tool_call("Bash", place.project, command="npm test"))
    argv = [python, "-X", "importtime", *arguments]
    done = subprocess.run(argv, input=ordinary, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "hook_rules.matching" in imported
    assert not imported & {"re", "os", "json", "hookkit.shell"}
