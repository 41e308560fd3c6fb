"""What a refusal says, and that its way out works."""

import pytest


@pytest.mark.parametrize(
    ("fixture", "command", "named"),
    [
        ("git-dirty", "git reset --hard", "uncommitted changes to src/app.py"),
        ("git-dirty", "git -C docs checkout -- ../src", "src/app.py"),
        ("git-dirty", "git wipe", "src/app.py"),
        ("git-staged", "git rm -f src/new.py", "src/new.py"),
        ("git-untracked", "git clean -fd", "notes.txt, scratch/idea.py, src/draft.py"),
        ("git-untracked", "git clean -f src", "the untracked src/draft.py"),
        ("git-ignored-precious", "git clean -fdx", "irreplaceable .env, local.db"),
        ("git-collision", "git checkout with-env", ".env"),
        ("git-resolved", "git merge --abort", "the conflict resolution in src/app.py"),
        ("git-unborn", "git clean -f", "second.txt"),
        ("git-mixed", "git clean -fd lab", "lab/[é] *.txt"),
        ("git-mixed", "git clean -ffd nested", "nested/"),
        ("git-mixed", "git restore --staged src/util.py", "src/util.py"),
        ("git-mixed", "git reset", "src/util.py"),
        ("git-inner-worktrees", "git clean -ffdx", ".worktrees/a/"),
        ("git-stash", "git stash clear", 'stash@{1} ("On main: readme draft": README.md)'),
        ("git-branches", "git branch -D spike", "1 commit of spike"),
        ("git-branches", "git branch -D twin-a twin-b", "twin-b"),
        ("git-branches", "git gc --prune=now", "unreachable objects"),
        ("git-branches", "rm -rf .git", "history"),
        ("git-diverged", "git reset --hard origin/main", '"Update docs/guide.md"'),
        ("git-diverged", "git push -f", "main on origin, removing 1 commit"),
        ("git-diverged", "git push origin :prod", "delete the protected branch prod"),
        ("git-siblings", "cd '../my app' && git nuke", "to do.txt"),
        ("git-siblings", "GIT_DIR=../api/.git GIT_WORK_TREE=../api git reset --hard", "/api"),
        ("git-siblings", "git --work-tree=../api reset --hard", "/api"),
        ("git-submodule", "git submodule deinit -f --all", "vendor/lib"),
        ("git-worktrees", "git worktree remove ../wt-env", ".env"),
    ],
)
def test_the_way_out_is_allowed_and_keeps_the_work(shared_sandbox, fixture, command, named):
    box = shared_sandbox(fixture)
    reply = box.judge(command)
    assert reply.verdict == "deny"
    assert named in reply.reason
    way_out = box.way_out(command)
    assert box.verdict(way_out) is None, way_out
    assert box.try_out(way_out) == (set(), 0), way_out


def test_a_step_that_reads_its_input_is_not_repeated_without_it(shared_sandbox):
    box, command = shared_sandbox("git-dirty"), "git restore --pathspec-from-file=- <<< src"
    line = f"{box.way_out(command)} && {command}"
    assert box.verdict(line) is None
    assert box.try_out(line) == (set(), 0)


def test_the_outcome_check_sees_a_loss(shared_sandbox):
    lost, _ = shared_sandbox("git-dirty").try_out("git reset --hard")
    assert lost == {b'UNSAVED = "an afternoon of work"'}


def test_saving_in_an_earlier_call_is_enough(dirty):
    dirty.run("git stash && git stash apply")
    assert dirty.verdict("git reset --hard") is None


def test_many_files_are_counted_and_saved(dirty):
    dirty.run("mkdir a; for n in $(seq 40); do echo text $n > a/$n; echo more $n > b$n; done")
    command = "git clean -fd a 'b[1-3]*'"
    assert "and 68 more" in dirty.judge(command).reason
    way_out = dirty.way_out(command)
    assert len(way_out) < 200
    assert dirty.verdict(way_out) is None
    assert dirty.try_out(way_out) == (set(), 0)


def test_a_file_name_stays_text(dirty):
    (dirty.project / "a\x1b[31m\n$(touch ran)'`").write_text("work\n")
    (dirty.project / "other").write_text("other work\n")
    assert "\x1b" not in dirty.judge("git clean -f 'a*'").reason
    assert dirty.run(dirty.way_out("git clean -f 'a*'")).returncode == 0
    assert not (dirty.project / "ran").exists()
    assert dirty.run("git ls-tree stash^3").stdout.count(b"blob") == 1


@pytest.mark.parametrize(
    ("fixture", "command", "verdict"),
    [
        ("git-dirty", 'git checkout -- "$(./list)"', "ask"),
        ("git-clean", 'git checkout -- "$(./list)"', None),
        ("git-dirty", 'git restore "docs/$(./list)"', None),
        ("git-dirty", 'git reset --hard "$(./base)"', "deny"),
        ("git-dirty", 'cd "$(./where)" && git reset --hard', "ask"),
        ("git-dirty", "./check && git stash; git reset --hard", "ask"),
        ("git-dirty", "./check && git stash && git reset --hard", None),
        ("git-dirty", 'git stash push -- "$(./list)"; git reset --hard', "deny"),
        ("git-branches", 'git branch -D "$(./name)"', "ask"),
        ("git-branches", 'git branch -D "release/$(./name)"', None),
        ("git-diverged", 'git push -f origin "$(./name)"', "ask"),
        ("git-diverged", 'git push origin "$(./name)"', None),
        ("git-diverged", 'git push -f origin "HEAD:feature/$(./name)"', None),
        ("git-diverged", 'git push -f origin "$(./name):main"', "deny"),
        ("git-feature", 'git switch "$(./name)" && git push -f', "ask"),
        ("git-stash", 'git stash drop "$(./name)"', "ask"),
    ],
)
def test_what_is_unknown_is_asked_about(shared_sandbox, fixture, command, verdict):
    assert shared_sandbox(fixture).verdict(command) == verdict


def test_a_commit_hook_may_undo_the_saving(dirty):
    dirty.run("ln -s $(which false) .git/hooks/pre-commit")
    assert dirty.verdict("git commit -am x; git reset --hard") == "ask"
    assert dirty.verdict("git commit -am x && git reset --hard") is None


def test_a_remote_that_cannot_be_read_may_have_moved(dirty):
    dirty.run("git remote set-url origin https://git.invalid/demo.git")
    assert dirty.way_out("git push -f") == "git push origin main:main"
    assert dirty.verdict("git push --force-with-lease") is None
    assert dirty.verdict("git commit --amend -m x && git push --force-with-lease") == "deny"
    assert dirty.verdict("git push origin :release/9") == "deny"
    assert dirty.verdict("git push -f origin topic") is None


def test_a_copy_is_recognised_in_a_sha256_repository(dirty):
    dirty.run(
        "git init --object-format=sha256 ../new && cd ../new"
        " && echo 1 > a && git add a && git commit -m a && echo 2 > a"
    )
    assert dirty.verdict("git reset --hard", cwd="../new") == "deny"
    dirty.run("git stash && git stash apply", "../new")
    assert dirty.verdict("git reset --hard", cwd="../new") is None
