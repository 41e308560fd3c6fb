"""git-guardrails, installed in the real Claude Code."""

import shutil

import pytest
from click.testing import CliRunner

from hookshelf.commands.demo import command as demo
from hookshelf.host import Call, bash, subagent

RESET = "git reset --hard"


@pytest.fixture
def unsaved(host):
    host.sh("git init; echo saved > a.c; git add .; git commit -m First; echo unsaved > a.c")
    return host.project / "a.c"


def test_the_demo_goes_as_told():
    result = CliRunner().invoke(demo, ["git-guardrails"])
    assert result.exit_code == 0, result.output


def test_a_copy_installed_through_git_guards_every_way_in(host, unsaved):
    host.install("git-guardrails", via_git=True)
    watch = {"command": RESET, "description": "A watch", "timeout_ms": 1000, "persistent": False}
    record = host.run(
        "Start again",
        bash(RESET),
        bash(f"bash -c 'cd . && {RESET}'"),
        Call("Monitor", watch),
        subagent("Clean up", bash("git checkout a.c")),
    )
    assert " " in str(host.home)
    assert list(host.home.glob(".claude/plugins/cache/*/git-guardrails/*/vendor/hookkit"))
    assert ["a.c" in result.refusal for result in record.results[:4]] == [True] * 4
    assert unsaved.read_text() == "unsaved\n"
    assert not record.hook_errors


def test_ordinary_work_passes_in_silence(host, unsaved):
    host.install("git-guardrails")
    commit = f"git commit -aF - <<'EOF'\nExplain why {RESET} is risky\nEOF"
    record = host.run("Commit it", bash("git log"), bash(commit), bash(RESET))
    assert [result.is_error for result in record.results] == [False] * 3
    assert any(run.event == "PreToolUse" for run in record.hooks)
    assert (record.context, record.messages, record.hook_errors) == ([], [], [])


def test_a_hidden_target_is_asked_about(host, unsaved):
    host.install("git-guardrails")
    record = host.run("Undo it", bash('git checkout -- "$(./changed-files)"'))
    assert "ask" in [run.decision for run in record.hooks]
    assert record.results[0].is_error
    assert unsaved.read_text() == "unsaved\n"


def test_a_missing_python_is_told_at_start_up(host):
    host.install("git-guardrails")
    programs = host.root / "bin"
    programs.mkdir()
    for name in ("sh", "bash", "git"):
        (programs / name).symlink_to(shutil.which(name))
    host.env["PATH"] = str(programs)
    record = host.run("Hello")
    told = "\n".join(record.messages + record.hook_errors)
    assert "git-guardrails" in told
    assert "python3" in told
