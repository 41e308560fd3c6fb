import sys
from pathlib import Path

import psutil
import pytest

from hookshelf.errors import HookshelfError
from hookshelf.host import Call, Reply, bash, do, edit, parallel, read, subagent, write
from hookshelf.host.binary import find_claude

CHATTY = """
if "forbidden" in text and name == "UserPromptSubmit":
    print(json.dumps({"decision": "block", "reason": "Not that prompt."}))
elif "rm notes" in text:
    answer(permissionDecision="deny", permissionDecisionReason="Use `echo kept`.")
elif "crash" in text:
    sys.exit("it broke")
elif name == "PostToolUse":
    answer({"systemMessage": "Two\\nlines"}, additionalContext="Noted.\\n\\nTruly.")
"""


def test_record_tells_what_hooks_did(host, make_plugin):
    host.install(make_plugin(CHATTY, ["UserPromptSubmit", "PreToolUse", "PostToolUse"]))
    with host.session() as session:
        turn = session.prompt("Tidy", bash("rm notes"), lambda last: bash(last.text.split("`")[1]))
        blocked = session.prompt("forbidden", bash("echo never"))
        watch = {"command": "rm notes", "description": "A watch", "timeout_ms": 1000}
        watched = session.prompt("Watch", Call("Monitor", {**watch, "persistent": False}))
        crashed = session.prompt("crash")
    assert [result.refusal for result in turn.results] == ["Use `echo kept`.", ""]
    assert turn.results[1].text == "kept"
    assert turn.context == ["Noted.\n\nTruly."]
    assert turn.messages == ["Two\nlines"]
    assert [run.decision for run in turn.hooks if run.event == "PreToolUse"] == ["deny", ""]
    assert not turn.hook_errors
    assert watched.results[0].refusal == "Use `echo kept`."
    assert (blocked.requests, blocked.context) == ([], [])
    assert "Not that prompt." in blocked.messages[0]
    assert crashed.hook_errors == ["UserPromptSubmit: it broke"]
    assert not crashed.results
    assert not session.record.sent("forbidden")


def test_every_kind_of_step_and_slash_commands(host):
    with host.session() as session:
        turn = session.prompt(
            "Remember the heron",
            write("a.txt", 'one "é"\n'),
            edit("a.txt", "one", "two"),
            do(lambda: host.write("b.txt", "from outside")),
            parallel(read("b.txt"), bash("cat a.txt")),
            parallel(subagent("Left", bash("echo left")), subagent("Right", bash("echo right"))),
            Reply("Finished.", tokens=123_456),
        )
        compacted = session.prompt("/compact", bash("echo not for the summary"))
        session.prompt("/clear")
        afresh = session.prompt("Hello")
    texts = [result.text for result in turn.results]
    assert not any(result.is_error for result in turn.results)
    assert "from outside" in texts[2]
    assert texts[3] == 'two "é"'
    assert sorted(texts[4:6]) == ["left", "right"]
    assert turn.sent('two "é"')
    boundary = next(each for each in session.events if each.get("subtype") == "compact_boundary")
    assert boundary["compact_metadata"]["pre_tokens"] == 123_456
    assert compacted.requests
    assert not compacted.results
    assert not afresh.sent("heron")


def test_install_through_git_with_options(host, make_plugin):
    option = {"type": "string", "title": "Roots", "description": "Roots", "multiple": True}
    body = """
data = open(os.environ["CLAUDE_PLUGIN_DATA"] + "/note").read()
answer(additionalContext="|".join([__file__, os.environ["CLAUDE_PLUGIN_OPTION_ROOTS"], data]))
"""
    plugin = make_plugin(body, ["SessionStart"], defaultEnabled=False, userConfig={"roots": option})
    host.install(plugin, {"roots": ["a", "b"]}, via_git=True)
    host.write(host.data_folder("tiny") / "note", "mine")
    script, roots, data = host.run("Hello").context[0].split("|")
    assert Path(script).is_relative_to(host.home / ".claude/plugins/cache")
    assert (roots, data) == ("a,b", "mine")


def test_environment_is_built_from_nothing_and_nothing_outlives_it(monkeypatch, request):
    monkeypatch.setenv("OUTSIDE_VALUE", "leaked")
    host = request.getfixturevalue("host")
    host.env["ADDED"] = "added"
    farewell = [{"hooks": [{"type": "command", "command": "touch ended"}]}]
    host.project_settings(env={"FROM_PROJECT": "project"}, hooks={"SessionEnd": farewell})
    host.tools = ["Bash", "Grep"]
    with host.session() as session:
        turn = session.prompt(
            "Look around",
            bash('echo "$OUTSIDE_VALUE|$ADDED|$FROM_PROJECT|$HOME|$(command -v python3)"'),
            bash("echo $$ > pid; exec sleep 600", run_in_background=True),
        )
        pid = session.wait_until(lambda: host.sh("cat pid 2>/dev/null || true"))
        sleeper = psutil.Process(int(pid))
    python = Path(sys.executable).resolve().with_name("python3")
    assert turn.results[0].text == f"|added|project|{host.home}|{python}"
    assert {"Grep", "Read"} & {tool["name"] for tool in turn.requests[0].body["tools"]} == {"Grep"}
    assert (host.project / "ended").exists()
    assert not sleeper.is_running() or sleeper.status() == psutil.STATUS_ZOMBIE


def test_a_wrong_option_is_an_error(host, make_plugin):
    option = {"type": "number", "title": "Level", "description": "Level"}
    with pytest.raises(HookshelfError, match="not a number"):
        host.install(make_plugin(userConfig={"level": option}), {"level": "high"})


def test_a_failure_in_a_step_reaches_the_test(host):
    with pytest.raises(ZeroDivisionError):
        host.run("Hello", do(lambda: 1 / 0))


def test_an_early_exit_is_explained(host):
    host.arguments.append("--no-such-flag")
    with pytest.raises(HookshelfError, match=r"(?s)exited.*--no-such-flag"):
        host.run("Hello")


def test_a_missing_binary_names_the_extra(monkeypatch, tmp_path):
    with pytest.raises(HookshelfError, match="is not a program"):
        find_claude(tmp_path / "claude")
    monkeypatch.setattr(sys, "path", [])
    with pytest.raises(HookshelfError, match=r"hookshelf\[host\]"):
        find_claude()
