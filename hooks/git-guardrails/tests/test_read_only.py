"""Judging a command changes nothing and runs nothing that a repository or the command names."""

import pytest

from hookkit import process

TRAPS = r"""
printf '#!/bin/sh\ntouch "$HOME/ran"\ncat\n' > ../trap && chmod +x ../trap
git clone -q --bare . ../lib.git && git submodule -q add "$HOME/lib.git" lib && git commit -qm lib
for repo in . lib; do (
    cd $repo
    attributes=$(git rev-parse --git-path info/attributes)
    printf '%s\n' '* filter=a diff=a' '*.md filter=b=c.d' "Makefile filter=$(basename "$PWD")" \
        > "$attributes"
    echo edit >> src/util.py
    touch -d tomorrow README.md Makefile src/*.py
    for key in core.fsmonitor core.pager diff.external diff.a.textconv gpg.program \
        filter.a.clean filter.b=c.d.process "filter.$(basename "$PWD").clean"; do
        git config "$key" "$HOME/trap"
    done
    git config filter.a.required true
) done
"""


def snapshot(box):
    return {path: path.lstat().st_mtime_ns for path in box.home.rglob("*")}


def test_the_config_runs_nothing_and_the_disk_stays_as_it_is(dirty):
    dirty.run(TRAPS).check_returncode()
    before = snapshot(dirty)
    for command in (
        "git reset --hard --recurse-submodules",
        "git submodule deinit -f lib",
        "git diff --name-only | xargs git restore",
        "git status -s | cut -c4- | xargs git checkout --",
        "git diff --quiet || git checkout -f legacy",
        "git stash && git stash drop",
    ):
        assert dirty.verdict(command) == "deny", command
    assert snapshot(dirty) == before
    dirty.run("git status")
    assert (dirty.home / "ran").exists()


@pytest.mark.parametrize(
    "source",
    [
        "git branch made",
        "git branch -v made",
        "git log --output=../ran",
        "git config a.b c",
        "git remote add other ../other",
        "git worktree add ../ran",
        "git branch | sed 'w ../ran'",
        "git branch | sed 's/a/b/w ../ran'",
        "git branch | sed 's/.*/touch ran/e'",
        "git branch | sed 's/[/]/g;w ran/'",
        "git branch | awk '{print > \"ran\"}'",
        "git branch | awk '{system(\"touch ran\")}'",
        "git branch | sort -o ran",
        "git branch | uniq - ran",
    ],
)
def test_a_substitution_that_writes_is_not_run(shared_sandbox, monkeypatch, source):
    box = shared_sandbox("git-dirty")
    monkeypatch.chdir(box.project)
    before = snapshot(box)
    assert box.verdict(f"git checkout -- $({source})") == "ask"
    assert snapshot(box) == before


@pytest.mark.parametrize(
    "command",
    [
        "ls -la && rm -rf build",
        "git log $(git merge-base main HEAD)..HEAD",
        "git add -A && git commit -F - <<'EOF'\ngit reset --hard\nEOF",
        "git checkout -b new && git stash list && git branch -vv && git fetch origin",
    ],
)
def test_an_ordinary_call_starts_no_program(shared_sandbox, monkeypatch, command):
    box = shared_sandbox("git-dirty")
    monkeypatch.delattr(process, "start")
    assert box.judge(command) is None
