"""The `check` and `check-config` commands."""

import shutil
import subprocess

import pytest

from hook_rules.checking.command import run


def check(place, capfd):
    return run(["check", str(place.project)]), capfd.readouterr().out


def test_the_shipped_examples_pass(place, capfd):
    shutil.copytree(place.runner.plugin / "examples", place.project / ".claude", dirs_exist_ok=True)
    status, listing = check(place, capfd)
    assert status == 0, listing
    assert listing.count("Examples run") == 4
    assert "It blocks a shell command when\n    run matches `^(npm|yarn)" in listing
    assert "FIRES" not in listing


BOTH = "event: file\nconditions:\n  - field: file_path, {}\n  - field: file_path, {}"


@pytest.mark.parametrize(
    ("keys", "status", "said"),
    [
        ("event: stop\naction: block\npattern: .*", 0, "ALWAYS FIRES"),
        ("event: prompt", 0, "ALWAYS FIRES"),
        ("event: bash\npattern: sudo|", 0, "ALWAYS FIRES"),
        ("event: bash\npattern: a\\\\s+b", 0, "is a backslash"),
        ("enabled: false", 0, "Switched off"),
        ("event: all\naction: block", 1, "NEVER FIRES"),
        ("event: bash\npattern: rm $HOME", 1, "NEVER FIRES"),
        ("event: bash\nconditions:\n  - field: content, pattern: x", 1, "cannot fire"),
        (BOTH.format("pattern: a", "operator: not_regex_match, pattern: a"), 1, "NEVER FIRES"),
        (BOTH.format("pattern: a", "operator: not_regex_match, pattern: .*"), 1, "NEVER FIRES"),
        (BOTH.format(*(f"operator: ends_with, value: .{x}" for x in "ch")), 1, "excludes line 4"),
        ("event: bash\npattern: a\nshould_match: b", 1, ":4: the rule does not fire on `b`"),
        ('event: stop\npattern: a\nshould_not_match: ["b", "a"]', 1, "fires on `a`"),
        ("event: prompt\npattern: ^a$\nshould_match: ['a', a]", 0, "Examples run: 2"),
        ("event: file\npattern: TODO: x\nshould_match:\n- TODO: x", 0, "Examples run: 1"),
        ("event: file\npattern: a\\nb\nshould_match:\n  - |\n    a\n    b", 0, "Examples run: 1"),
        ("event: file\npattern: TODO\nshould_not_match:\n  - file_path: todo.py", 0, "run: 1"),
        ("tool_matcher: Task\nconditions:\n- field: model, value: x\nshould_match: x", 0, "run: 1"),
    ],
)
def test_findings(place, capfd, keys, status, said):
    place.rule(keys)
    found, listing = check(place, capfd)
    assert said in listing
    assert found == status, listing


def test_check_config_names_problems_and_changes_nothing(place):
    def check_config():
        script = place.runner.plugin / "scripts/run.py"
        argv = [place.runner.python, "-I", "-S", script, "check-config", place.project]
        done = subprocess.run(argv, capture_output=True, text=True, check=False)
        return done.returncode, done.stdout

    place.rule("event: bash\npattern: x")
    assert check_config() == (0, "")
    path = place.rule("event: bash\npattern: (")
    status, output = check_config()
    assert (status, output.count("\n")) == (1, 1)
    assert output.startswith(f"{path}:3: ")
    assert not place.runner.data.exists()
