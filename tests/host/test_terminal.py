import psutil
import pytest

from hookshelf.errors import HookshelfError
from hookshelf.host import bash

RING = """
if name == "PermissionRequest":
    print(json.dumps({"terminalSequence": "\\a"}))
elif name == "UserPromptSubmit":
    if "Hold" in text:
        print(json.dumps({"decision": "block", "reason": "It is held."}))
else:
    answer({"systemMessage": "For you."}, additionalContext="For Claude.")
"""
MONITOR = {
    "name": "tail",
    "description": "Lines of a log",
    "command": "echo $$ > pid; exec tail -n +1 -f app.log",
}


def test_permission_prompt_bell_and_monitor(host, make_plugin):
    host.install(
        make_plugin(
            RING,
            ["PermissionRequest", "PostToolUse", "UserPromptSubmit"],
            {"monitors/monitors.json": [MONITOR]},
        )
    )
    host.permission_mode = "default"
    host.write("app.log", "")
    with host.terminal() as terminal:
        terminal.wait_for_process("tail -n +1")
        terminal.prompt("Make a file", bash("touch made"), "The file is there.")
        terminal.wait_for_screen("Do you want to proceed?")
        terminal.wait_until(lambda: terminal.bells)
        assert not (host.project / "made").exists()
        terminal.answer()
        terminal.wait_for_script()
        assert (host.project / "made").exists()

        terminal.script("I saw the error.")
        host.sh("echo disk is full >> app.log")
        assert "<task-notification>" in terminal.wait_for_request("disk is full")
        terminal.wait_for_screen("I saw the error.")

        terminal.prompt("/clear")
        terminal.prompt("Hold this")
        terminal.wait_for_screen("It is held.")
        terminal.prompt("Two\nlines", "Read both.")
        terminal.wait_for_request("Two\nlines")
        monitor = psutil.Process(int((host.project / "pid").read_text()))

        terminal.time_limit = 0
        with pytest.raises(HookshelfError, match="waiting for 'never shown'"):
            terminal.wait_for_screen("never shown")
    assert terminal.record.messages[0] == "For you."
    assert not terminal.record.sent("Hold this")
    assert terminal.record.context == ["For Claude."]
    assert not monitor.is_running() or monitor.status() == psutil.STATUS_ZOMBIE
