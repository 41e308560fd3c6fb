"""The labelled cases. In their fixtures, a file is secret if it holds a `markedvalue-` string."""

import json
import random
import re
from pathlib import Path

import pytest

from block_secret_files.main import handle
from block_secret_files.project import Project
from block_secret_files.shell.line import check_command_line
from block_secret_files.shell.screen import is_plainly_harmless
from hookkit.testing import payload, tool_call

DATA = Path(__file__).parent / "data"
CASES = [
    json.loads(line)
    for name in ("secrets.jsonl", "secrets-more.jsonl")
    for line in (DATA / name).read_text(encoding="utf-8").splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_labelled_call(case, fixture_homes, enter):
    home = fixture_homes[case["fixture"]]
    project = enter(home)
    text = json.dumps(case["input"]).replace("{project}", str(project)).replace("{home}", str(home))
    cwd = project / case.get("cwd", ".")
    reply = handle(payload("PreToolUse", cwd, tool_name=case["tool"], tool_input=json.loads(text)))
    assert (reply and reply.verdict) == {"stop": "deny", "allow": None}[case["expect"]], text
    assert "markedvalue" not in repr(reply)


@pytest.mark.parametrize("seed", range(3))
def test_a_mangled_command_is_judged_alike_with_and_without_the_screen(seed, fixture_homes, enter):
    project, chance = enter(fixture_homes["secrets-web"]), random.Random(seed)
    calls = [case for case in CASES if "command" in case["input"]]
    for case in calls:
        words = case["input"]["command"].split(" ")
        words[chance.randrange(len(words))] = chance.choice(
            ["", "''", "-", "--", "$X", ".env", "é"]
        )
        event = tool_call(case["tool"], project, command=" ".join(words))
        assert "markedvalue" not in repr(handle(event)), words
        if case["tool"] == "Bash" and is_plainly_harmless(" ".join(words), Project(event)):
            assert check_command_line(event, Project(event)) is None, words


@pytest.mark.parametrize("fixture", ["secrets-web", "secrets-home"])
def test_every_marked_value_is_masked_on_its_own(fixture, fixture_homes, enter):
    project = enter(fixture_homes[fixture])
    script = (DATA / f"{fixture}.sh").read_text()
    values = re.findall(r"markedvalue-[\w-]+", script)
    reply = handle(payload("PostToolUse", project, tool_response=values))
    assert [text for text in reply.output if not re.fullmatch(r"\[masked:.*\]", text)] == []
