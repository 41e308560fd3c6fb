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
        ("tool_matcher: Task\npattern: x\nshould_match: x", 0, "any value in tool_input matches"),
        ("tool_matcher: Webfetch\npattern: x", 0, "Is `WebFetch` meant"),
        ("tool_matcher: mcp__github\npattern: x", 0, "write `mcp__github__*`"),
        ("tool_matcher: Bash\nconditions:\n- field: file_path, value: x", 1, "cannot fire"),
        ("conditions:\n- field: comand, value: x", 0, "Is it `command`?"),
        ("conditions:\n- field: run, value: x\n- field: file_path, value: x", 1, "no event has"),
        ("event: file\npattern: node_modules/|dist/", 0, "not in the path"),
        ("event: file\npattern: dist/\nshould_match: dist/a.js", 1, "on the path `dist/a.js`"),
        ("event: file\npattern: \\.env", 0, "the file's name matches"),
        ("event: file\npattern: \\.tfvars", 0, "both on the text written and on"),
        ("event: file\npattern: ^from \\S+ import", 0, "`(?m)`"),
        ("event: bash\npattern: git push  # never", 1, "part of the pattern"),
        ("event: bash\npattern: /rm\\s+-rf/", 0, "slashes"),
        ('event: bash\npattern: ["sudo", "mkfs"]', 0, "no list"),
        ("event: bash\npattern: (a+)+$", 1, "a repeat of a repeat"),
        ("event: bash\npattern: ^(\\w+\\s*)*;", 1, "a repeat of a repeat"),
        ("pattern: a\nconditions:\n- field: run, value: b", 1, ":2: `conditions` replaces"),
        ("event: file\nfile_path: a\npattern: b", 1, ":3: the key `file_path` is ignored"),
    ],
)
def test_findings(place, capfd, keys, status, said):
    place.rule(keys)
    found, listing = check(place, capfd)
    assert said in listing
    assert found == status, listing


@pytest.mark.parametrize(
    "pattern",
    [r"(?m)^from \S+", r"\A#!", r"x  \# noqa", r"(\w+\.)+com ", "[^a]", r"\$HOME", "TODO"],
)
def test_a_sound_rule_draws_no_remark(place, capfd, pattern):
    place.rule(f"event: file\nticket: 1\npattern: {pattern}")
    assert "With faults: 0. With doubts: 0." in check(place, capfd)[1]


@pytest.mark.parametrize(
    "name", ["hookify-sudo.local.md", "hookify.sudo.local.md.txt", "rules/hookify.sudo.local.md"]
)
def test_a_rule_that_is_not_read(place, capfd, name):
    folder = place.project / ".claude"
    (folder / "rules").mkdir()
    (folder / "rules/style.md").write_text("---\npaths: src/**\n---\nUse tabs.")
    place.rule("event: bash\npattern: sudo").rename(folder / name)
    status, listing = check(place, capfd)
    assert (status, listing.count("FAULT")) == (1, 1)
    assert f"{name}:1: NEVER FIRES" in listing


def test_check_config_names_problems_and_changes_nothing(place):
    def check_config():
        script = place.runner.plugin / "scripts/run.py"
        argv = [place.runner.python, "-I", "-S", script, "check-config", place.project]
        done = subprocess.run(argv, capture_output=True, text=True, check=False)
        return done.returncode, done.stdout

    place.rule("event: bash\npattern: x")
    assert check_config() == (0, "")
    for keys in ("pattern: (", "should_match: y\npattern: x"):
        path = place.rule(f"event: bash\n{keys}")
        status, output = check_config()
        assert (status, output.count("\n")) == (1, 1)
        assert output.startswith(f"{path}:3: ")
    assert not place.runner.data.exists()
