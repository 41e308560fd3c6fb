import json

import pytest

HOOK = """\
import json, os, sys
event = json.load(sys.stdin)
name, text = event["hook_event_name"], json.dumps(event)
def answer(top={}, **specific):
    print(json.dumps({**top, "hookSpecificOutput": {"hookEventName": name, **specific}}))
"""


@pytest.fixture
def make_plugin(tmp_path):
    """Write a plugin whose hook runs `body` on each of `events`."""

    def make(body="", events=("PreToolUse",), files=(), **manifest):
        script = "${CLAUDE_PLUGIN_ROOT}/hook.py"
        handler = {"type": "command", "command": "python3", "args": ["-I", "-S", script]}
        contents = {
            ".claude-plugin/plugin.json": {"name": "tiny", "version": "1.0.0", **manifest},
            "hooks/hooks.json": {"hooks": {event: [{"hooks": [handler]}] for event in events}},
            "hook.py": HOOK + body,
            **dict(files),
        }
        for name, content in contents.items():
            path = tmp_path / "tiny" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(content if isinstance(content, str) else json.dumps(content))
        return tmp_path / "tiny"

    return make
