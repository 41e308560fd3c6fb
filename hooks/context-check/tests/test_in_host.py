import json
import re
from pathlib import Path

import pytest

from context_check.windows import auto_compaction_at
from hookshelf.host import Reply, bash

README = (Path(__file__).parents[1] / "README.md").read_text(encoding="utf-8")


def test_warns_the_user_alone_and_forgets_at_a_compaction(host):
    host.install("context-check")
    with host.session() as session:
        first = session.prompt("Work", Reply("", [bash("true")], 850_000), bash("sleep 0.5"), "Ok")
        session.prompt("/compact")
        after = session.prompt("The next thing")
    assert any("85%: 850k of 1M tokens" in message for message in first.messages)
    assert after.sent("The next thing")
    assert not after.messages
    assert not session.record.sent("Context [")
    assert not session.record.hook_errors


def test_a_held_prompt_rings_and_goes_through_when_sent_again(host):
    host.install("context-check")
    host.user_settings(**json.loads(re.search(r"```json\n(.*?)```", README, re.S)[1]))
    with host.terminal() as terminal:
        terminal.prompt("Work", Reply("Much was done.", [], 850_000))
        terminal.wait_for_screen("!...] 85% 850k of 1M")
        terminal.wait_for_screen("· done")
        terminal.prompt("One more thing")
        terminal.wait_for_screen("This prompt was held")
        assert terminal.bells == 1
        assert not terminal.record.sent("One more thing")
        terminal.type("\r")
        terminal.wait_for_request("One more thing")


@pytest.mark.parametrize(
    ("model", "env"),
    [
        ("claude-opus-5", {}),
        (
            "claude-opus-5",
            {"CLAUDE_CODE_AUTO_COMPACT_WINDOW": "600000", "CLAUDE_AUTOCOMPACT_PCT_OVERRIDE": "50"},
        ),
    ],
)
def test_the_host_compacts_where_we_say(host, monkeypatch, model, env):
    monkeypatch.setattr("context_check.windows.getenv", env.get)
    monkeypatch.setattr("context_check.windows.settings_in_force", lambda project: {})
    limit = auto_compaction_at(1_000_000, model, 0, str(host.project))
    host.arguments = ["--model", model]
    host.env.update(env)
    with host.session() as session:

        def compacts_after(tokens):
            session.prompt("Work", Reply("Ok", [], tokens))
            session.prompt("More", "Ok")
            return any(event.get("subtype") == "compact_boundary" for event in session.events)

        assert not compacts_after(50_000)
        assert not compacts_after(limit - 2000)
        assert compacts_after(limit + 1000)
