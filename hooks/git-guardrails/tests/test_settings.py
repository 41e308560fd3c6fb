import pytest


def configure(box, text):
    (box.project / ".claude").mkdir()
    (box.project / ".claude/git-guardrails.json").write_bytes(text.encode())


def test_a_project_adds_protected_branches(dirty):
    configure(dirty, '\ufeff{\r\n"protectedBranches": ["top*"]\r\n}')
    dirty.run("git push origin topic legacy")
    verdicts = [
        dirty.verdict(f"git push origin :{b}", cwd="src") for b in ("topic", "main", "legacy")
    ]
    assert verdicts == ["deny", "deny", None]


def test_the_settings_hold_in_a_session_that_started_in_a_subfolder(dirty):
    configure(dirty, '{"blockCommitOnProtected": true}')
    started = {"CLAUDE_PROJECT_DIR": str(dirty.project / "src")}
    assert dirty.verdict("git commit -am x", cwd="src", **started) == "deny"


def test_commits_on_a_protected_branch_can_be_stopped(dirty):
    assert dirty.verdict("git commit -am x") is None
    configure(dirty, '{"blockCommitOnProtected": true}')
    dirty.run("git worktree add ../wt topic")
    assert dirty.verdict("git commit -am x") == "deny"
    assert dirty.verdict("cd ../wt && git commit -am x") is None
    assert dirty.verdict("git -C ../project commit -am x", cwd="../wt") == "deny"
    way_out = dirty.way_out("git commit -am x")
    assert dirty.verdict(way_out) is None
    assert dirty.run(way_out).returncode == 0


def test_a_project_can_demand_a_lease(dirty):
    configure(dirty, '{"allowForceWithLease": false}')
    dirty.run("git push origin topic")
    assert dirty.verdict("git push -f origin legacy:topic") == "deny"
    assert dirty.verdict(dirty.way_out("git push -f origin legacy:topic")) is None


@pytest.mark.parametrize("text", ['{"protectedBranches": [],}', '{"protectedBranches": "x"}'])
def test_a_broken_file_is_named_and_the_guard_stays_on(dirty, text):
    configure(dirty, text)
    reply = dirty.judge("git push origin :main")
    assert reply.verdict == "deny"
    assert "git-guardrails.json:1" in reply.to_user


def test_a_project_cannot_set_the_users_options(dirty):
    configure(dirty, '{"unprotected_branches": ["main"]}')
    assert dirty.verdict("git push origin :main") == "deny"


@pytest.mark.parametrize(
    ("fixture", "option", "value", "freed", "still_stopped"),
    [
        (
            "git-feature",
            "UNPROTECTED_BRANCHES",
            "x,release/*",
            "push origin :release/1.0",
            "push origin :main",
        ),
        ("git-ignored-precious", "DISPOSABLE_FILES", "*.db", "clean -fx local.db", "clean -fx"),
        ("git-worktrees", "DISPOSABLE_WORKTREES", "true", "worktree remove -f wt-dirty", "prune"),
    ],
)
def test_the_user_can_loosen_it(shared_sandbox, fixture, option, value, freed, still_stopped):
    box, env = shared_sandbox(fixture), {f"CLAUDE_PLUGIN_OPTION_{option}": value}
    assert box.verdict(f"git {freed}") == "deny"
    assert box.verdict(f"git {freed}", **env) is None
    assert box.verdict(f"git {still_stopped}", **env) == "deny"
