import random
import subprocess

import pytest

from hookkit import git
from hookkit.wildcards import ignore_verdict


@pytest.fixture
def repository(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    subprocess.run(["git", "init", "-qb", "trunk", tmp_path / "project"], check=True)
    return tmp_path / "project"


def test_output_is_empty_when_git_has_no_answer(repository, monkeypatch):
    assert git.output(str(repository), "branch", "--show-current") == "trunk\n"
    assert git.output(str(repository), "rev-parse", "HEAD") == ""
    assert git.output(str(repository / "gone"), "branch", "--show-current") == ""
    assert git.output(str(repository), "ls-files", "a\0b") == ""
    monkeypatch.setenv("PATH", str(repository))
    assert git.run(str(repository), "status").status == 127


def test_a_repositorys_fsmonitor_is_not_run(repository):
    subprocess.run(["git", "config", "core.fsmonitor", "touch ran #"], cwd=repository, check=True)
    (repository / "a").touch()
    subprocess.run(["git", "add", "a"], cwd=repository, check=True)
    (repository / "ran").unlink(missing_ok=True)
    assert git.output(str(repository), "status", "--short") == "A  a\n"
    assert not (repository / "ran").exists()
    subprocess.run(["git", "status"], cwd=repository, check=True)
    assert (repository / "ran").exists()


@pytest.mark.parametrize("seed", range(40))
def test_ignore_rules_agree_with_git(repository, seed):
    rng = random.Random(seed)

    def some(*parts):
        return "/".join(rng.choices(parts, k=rng.randint(1, 3)))

    rules = [
        rng.choice(["", "", "!", "/"])
        + some("a", "b.c", "*", "*.c", "**", "?", "[ab]*")
        + rng.choice(["", "", "/"])
        for _ in range(3)
    ]
    paths = {some("a", "b", "b.c", "ab") for _ in range(40)}
    (repository / ".gitignore").write_text("\n".join(rules))
    listed = git.output(str(repository), "check-ignore", "--stdin", stdin="\n".join(paths).encode())
    assert {path for path in paths if ignore_verdict(rules, path)} == set(listed.split()), rules
