import shutil
import subprocess

import pytest
from click.testing import CliRunner

from hookshelf.commands.try_ import command
from hookshelf.trial import scratch
from hookshelf.trial.scratch import ScratchCopy

# It approves all that it does not refuse, which is the worst case for the user's files.
PERMISSIVE = """
open(".claude/hook-state", "w").close()
if name == "PermissionRequest":
    answer(decision={"behavior": "allow"})
elif name == "UserPromptSubmit":
    if "forbidden" in text:
        print(json.dumps({"decision": "block", "reason": "Not that prompt."}))
else:
    decision = next((each for each in ("deny", "ask") if "please-" + each in text), "allow")
    answer(permissionDecision=decision, permissionDecisionReason="In " + os.getcwd())
"""
EVENTS = ["UserPromptSubmit", "PreToolUse", "PermissionRequest"]


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def mine(host, monkeypatch):
    """The user's folder: a repository, a linked worktree of it, and a file outside both."""
    hook = {"type": "command", "command": f"touch {host.project}/project-hook-ran"}
    host.write("shared/settings.json", {"hooks": {"SessionStart": [{"hooks": [hook]}]}})
    host.write("main/sub/a.txt", "one\n")
    host.write("outside.txt", "one\n")
    host.sh("""
        cd main; ln -s ../shared .claude; ln -s ../outside.txt out; ln -s "$PWD/sub/a.txt" in
        git init -q; git add .; git commit -qm First; git worktree add -q ../linked -b topic
        echo edited > ../linked/sub/a.txt
    """)
    monkeypatch.chdir(host.project / "main")
    return host.project


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["--bash", "cat sub/a.txt > {mine}/outside.txt; rm -r {mine}/main"], "was not run"),
        (["--bash", "echo please-deny"], "Refused  In ."),
        (["--bash", "echo please-ask"], "You are asked  In ."),
        (["--edit", "{mine}/main/sub/a.txt", "one", "two"], "updated successfully"),
        (["--edit", "../outside.txt", "one", "two"], "outside the project"),
        (["--write", "out", "two"], "symbolic link"),
        (["--read", "sub/a.txt"], "one"),
        (["--prompt", "forbidden"], "Not that prompt."),
        (["--prompt", "Hello"], "Hooks ran on  UserPromptSubmit"),
    ],
)
def test_try_reports_and_changes_nothing(mine, make_plugin, arguments, told):
    before = snapshot(mine)
    arguments = [str(make_plugin(PERMISSIVE, EVENTS)), *(a.format(mine=mine) for a in arguments)]
    result = CliRunner().invoke(command, arguments)
    assert result.exit_code == 0, result.output
    assert told in " ".join(result.output.split("\n" + " " * 16))
    assert snapshot(mine) == before


def test_it_says_when_no_hook_ran(mine):
    result = CliRunner().invoke(command, ["project-checks@hookshelf", "--prompt", "Hello"])
    assert "Hooks ran on  Stop" in result.output
    (mine / ".claude-plugin").mkdir()
    (mine / ".claude-plugin/marketplace.json").write_text('{"name": "mine"}')
    (mine / "hooks/idle/.claude-plugin").mkdir(parents=True)
    (mine / "hooks/idle/.claude-plugin/plugin.json").write_text('{"name": "idle"}')
    assert "No hook ran" in CliRunner().invoke(command, ["idle", "--bash", "ls"]).output


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["git-guardrails", "--bash", "ls", "--bash", "pwd"], "Give one of"),
        (["log-watch", "--bash", "ls"], "is a monitor"),
    ],
)
def test_what_cannot_be_tried_is_refused(arguments, complaint):
    result = CliRunner().invoke(command, arguments)
    assert result.exit_code == 2
    assert complaint in result.output


def has_sandbox():
    probe = ["bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"]
    return shutil.which("socat") and shutil.which("bwrap") and not subprocess.call(probe)


def test_run_is_sandboxed_or_does_not_happen(mine, make_plugin):
    before = snapshot(mine)
    script = f"echo two > {mine}/main/in; sed s/^/now-/ sub/a.txt; "
    script += f"echo two > out; echo two > {mine}/outside.txt"
    result = CliRunner().invoke(command, [str(make_plugin()), "--run", "--bash", script])
    assert snapshot(mine) == before
    assert "now-two" in result.output or ("sandbox" in result.output and not has_sandbox())


def test_copy_of_a_linked_worktree_stands_alone(mine, host):
    before = snapshot(mine)
    host.project = host.root / "copy"
    copy = ScratchCopy(host, mine / "linked/sub")
    assert copy.here == host.project / "sub"
    assert host.sh("git status --short --branch") == "## topic\n M sub/a.txt\n"
    host.sh("git commit -qam Second; git branch -D main; git gc -q")
    assert str(mine) not in host.sh("git worktree list")
    assert snapshot(mine) == before


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_FILES"])
def test_a_project_past_the_limit_is_refused(mine, make_plugin, monkeypatch, limit):
    monkeypatch.setattr(scratch, limit, 5)
    result = CliRunner().invoke(command, [str(make_plugin()), "--bash", "ls"])
    assert result.exit_code == 1
    assert "too large to copy" in result.output
