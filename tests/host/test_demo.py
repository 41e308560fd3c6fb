import pytest
from click.testing import CliRunner

from hookshelf.commands.demo import command

GUARD = """
if name == "PreToolUse" and "rm " in text:
    answer(permissionDecision="deny", permissionDecisionReason="Run `mv a b` instead.")
elif name == "Stop" and not event["stop_hook_active"]:
    print(json.dumps({"decision": "block", "reason": "One more thing.", "systemMessage": "Held."}))
elif name == "PermissionRequest":
    print(json.dumps({"terminalSequence": "\\a"}))
elif "crash" in text:
    sys.exit("it broke")
"""


@pytest.fixture
def demo(make_plugin):
    def run(*turns, events=("PreToolUse",), files=(), **scene):
        scenes = [{"title": "A scene", "files": {"a": "precious"}, "turns": turns, **scene}]
        plugin = make_plugin(GUARD, events, {"demo.json": {"scenes": scenes}, **dict(files)})
        return CliRunner().invoke(command, [str(plugin)])

    return run


def test_a_scene_is_told_in_order(demo):
    steps = [
        {"bash": "rm a", "outcome": "refused"},
        {"bashFromResult": "`(.+)`"},
        {"say": "Moved."},
        {"tool": "Read", "input": {"file_path": "{{project}}/b"}},
    ]
    checks = [
        {"that": "It is kept.", "command": "cat b", "matches": "precious"},
        {"that": "The user knows.", "in": "messages", "matches": "Held"},
    ]
    turn = {"prompt": "Tidy", "claude": steps, "expect": checks}
    result = demo(turn, events=["PreToolUse", "Stop"])
    assert result.exit_code == 0, result.output
    story = [
        "$ rm a",
        "Run `mv",
        "$ mv a b",
        "Moved.",
        "One more thing.",
        "Read ./b",
        "It is kept.",
    ]
    assert sorted(story, key=result.output.index) == story


@pytest.mark.parametrize(
    ("turn", "complaint"),
    [
        ({"claude": [{"bash": "false", "outcome": "refused"}]}, 'but is "fails"'),
        ({"claude": [{"say": "Bye."}, {"bash": "true"}]}, "before Claude had taken all"),
        ({"claude": [{"bash": "echo crash"}]}, "it broke"),
        ({"expect": [{"that": "Unsent.", "in": "requests", "lacks": "Tidy"}]}, "Not so: Unsent."),
        ({"expect": [{"that": "Told.", "in": "context", "matches": "x"}]}, "Not so: Told."),
        ({"expct": []}, "expct"),
    ],
)
def test_a_scene_that_goes_otherwise_fails(demo, turn, complaint):
    result = demo({"prompt": "Tidy", **turn})
    assert result.exit_code == 1
    assert complaint in result.output


@pytest.mark.parametrize(("program", "exit_code"), [("no-such-program", 0), ("git", 1)])
def test_a_scene_is_skipped_only_without_a_program_that_it_needs(demo, program, exit_code):
    result = demo({"prompt": "Tidy", "claude": [{"bash": "false"}]}, needs=[program])
    assert result.exit_code == exit_code
    assert (f"Skipped, as it needs {program} on PATH" in result.output) == (exit_code == 0)


def test_a_scene_on_the_terminal(demo):
    monitor = {"name": "tail", "description": "A log", "command": "tail -n +1 -F app.log"}
    heard = {"that": "Heard.", "in": "requests", "matches": "disk is.*?full", "quote": True}
    result = demo(
        {
            "prompt": "Make a file",
            "claude": [{"bash": "touch made"}, {"say": "Made."}],
            "expect": [{"that": "It rings.", "in": "raw", "matches": "\a"}],
        },
        {"answer": "yes"},
        {"waitForProcess": "app.log", "meanwhile": "mv line app.log", "expect": [heard]},
        events=["PermissionRequest"],
        files={"monitors/monitors.json": [monitor]},
        services=["echo disk is very full > line; sleep 600"],
        terminal=True,
        permissionMode="default",
    )
    assert result.exit_code == 0, result.output
    assert "Claude is told  disk is very full" in result.output
