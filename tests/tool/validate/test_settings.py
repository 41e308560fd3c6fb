import os
from pathlib import Path

import pytest

from hookshelf.validate import check_settings

GROUPS = [{"hooks": [{"type": "command", "command": "true"}]}]


def findings(shelf, settings, name=".claude/settings.json"):
    return check_settings(shelf.write(name, settings), shelf.root)


def guard(**handler):
    return {"hooks": {"PreToolUse": [{"hooks": [{"type": "command", **handler}]}]}}


@pytest.mark.parametrize(
    ("command", "rules"),
    [
        ('python3 "$CLAUDE_PROJECT_DIR/README.md"', []),
        ('python3 "$CLAUDE_PROJECT_DIR/gone.py"', ["path"]),
        ('python3 "${CLAUDE_PLUGIN_ROOT}/a.py"', ["variable"]),
        ("~a\0/b.sh", ["encoding"]),
        ("python3 ~\ud800", ["encoding"]),
        ("[ -x /gone.sh ] && /gone.sh", []),
        ('uv run "$CLAUDE_PROJECT_DIR/tool.py"', []),
        ('"$CLAUDE_PROJECT_DIR/tool.py"', ["run-bit"] * (os.name != "nt")),
        (".claude/hooks/gone.sh", ["path"]),
        ("bash .claude/hooks/gone.sh", ["path"]),
        ("uv run gone.py", ["path"]),
        (".venv/bin/python tool.py", ["path"]),
        ('cd "$CLAUDE_PROJECT_DIR" && python3 gone.py', ["path"]),
        ("python3 tool.py", []),
        ("cd web && python3 a.py", []),
        ("env -C web python3 a.py", []),
        ("uv run --directory web a.py", []),
        ("deno run https://example.com/a.ts", []),
        ('npx prettier "**/*.js"', []),
        ("python3 blocks.py", ["exit-code"]),
    ],
)
def test_commands(shelf, command, rules):
    shelf.write("tool.py", "#!/usr/bin/env python3\n")
    shelf.write("blocks.py", "import sys\nprint('Blocked', file=sys.stderr)\nsys.exit(1)\n")
    assert [finding.rule for finding in findings(shelf, guard(command=command))] == rules


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"model": "any", "newer": {"a": 1}, "hooks": {"Stop": GROUPS}}, []),
        ({"permissions": {"defaultMode": "accept-edits"}}, ["error settings-ignored"]),
        ({"permissions": {"defaultMode": "supervised"}}, ["warning settings-ignored"]),
        (guard(type="workflow"), ["warning settings-ignored"]),
        (guard(type="shell", command="true"), ["error settings-ignored"]),
        ({"PreToolUse": GROUPS}, ["error settings-ignored"]),
        ({"PreToolUse": [{"command": "true"}]}, ["error settings-ignored"]),
        ({"notification": {"sound": True}}, []),
        ({"Stop": GROUPS}, ["error event"]),
        ({"hook": {"Stop": GROUPS}}, ["error unknown-key"]),
        ({"_hooks": {"Stop": GROUPS}}, []),
        ({"enablePlugins": {}}, ["warning unknown-key"]),
        ({"statusLine": {"type": "command", "command": "python3 ~/gone/a.py"}}, ["warning path"]),
        ({"statusLine": {"type": "command", "command": "[[ -d a ]] && echo $A"}}, []),
    ],
)
def test_keys(shelf, settings, expected):
    assert [f"{f.level} {f.rule}" for f in findings(shelf, settings)] == expected


@pytest.mark.parametrize(("project", "level"), [("/app", "warning"), ("/my app", "error")])
def test_an_unquoted_project_folder(shelf, project, level):
    file = shelf.write(".claude/settings.json", guard(command="ls $CLAUDE_PROJECT_DIR/a"))
    assert [finding.level for finding in check_settings(file, Path(project))] == [level]


def test_a_managed_file_is_not_dropped(shelf):
    assert [f.rule for f in findings(shelf, {"model": 1}, "managed-settings.json")] == ["shape"]


@pytest.mark.parametrize("home", ["~", "$HOME", "${HOME}"])
def test_the_home_folder_in_args(shelf, home):
    (finding,) = findings(shelf, guard(command="python3", args=[f"{home}/run.py"]))
    assert finding.fix.startswith("Write the absolute path")
