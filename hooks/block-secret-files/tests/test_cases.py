"""The labelled cases. In their fixtures, a file is secret if it holds a `markedvalue-` string."""

import json

from block_secret_files.main import handle
from hookkit.testing import payload


def test_labelled_call(case, fixture_homes, enter):
    home = fixture_homes[case["fixture"]]
    project = enter(home)
    text = json.dumps(case["input"]).replace("{project}", str(project)).replace("{home}", str(home))
    cwd = project / case.get("cwd", ".")
    reply = handle(payload("PreToolUse", cwd, tool_name=case["tool"], tool_input=json.loads(text)))
    assert (reply and reply.verdict) == {"stop": "deny", "allow": None}[case["expect"]], text
    assert "markedvalue" not in repr(reply)
