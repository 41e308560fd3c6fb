"""Which commit is followed, and in which repository."""

import os
import shutil
from pathlib import Path

import pytest

from ci_watch.checkout import Checkout
from ci_watch.github import Repository
from ci_watch.remotes import repository_at


def fail(github, commit, **fields):
    run = github.start(commit, **fields)
    github.fail_job(run, "error: it broke")
    return github.finish(run, "failure")


def followed(folder):
    checkout = Checkout(str(folder))
    checkout.refresh()
    return checkout.target and (checkout.target.branch, checkout.target.commit)


@pytest.mark.parametrize("branch", ["main", "ada/größe#1"])
def test_a_push_is_noticed_at_once_and_the_old_commit_is_dropped(project, github, watcher, branch):
    watcher.config.write_text('{"idleSeconds": 3600, "activeSeconds": 3600}')
    project.git("checkout", "-qB", branch)
    old = project.push()
    project.git("pack-refs", "--all")
    github.start(old)
    watcher.after(0)
    new = project.push()
    fail(github, old)
    fail(github, new, head_branch=branch)
    [line] = watcher.after(1)
    assert f"«{branch}» at {new[:7]}" in line


def test_a_switch_follows_the_other_branch_and_repeats_nothing(project, github, watcher):
    fail(github, project.push())
    assert len(watcher.after(0)) == 1
    project.git("checkout", "-qb", "topic")
    run = github.start(project.push(), head_branch="topic")
    watcher.after(1)
    project.git("checkout", "-q", "main")
    github.finish(run)
    assert watcher.after(1, 60) == []
    project.git("checkout", "-q", "topic")
    [line] = watcher.after(1, 5)
    assert "CI passed on «topic»" in line


def test_the_pushed_commit_is_followed_and_not_head(project):
    pushed = project.push()
    project.commit()
    assert followed(project.folder / ".github") == ("main", pushed)
    project.git("checkout", "-qb", "topic", "--track", "origin/main")
    project.commit()
    assert followed(project.folder) is None


def test_a_push_under_another_name_is_followed_through_later_work(project):
    checkout = Checkout(str(project.folder))
    pushed = project.push(refspec="HEAD:review")
    for step in (
        ["status"],
        ["commit", "--allow-empty", "-m", "More"],
        ["checkout", "-q", "--detach"],
    ):
        project.git(*step)
        checkout.refresh()
        assert (checkout.target.branch, checkout.target.commit) == ("review", pushed)


def test_a_linked_work_tree(project, tmp_path):
    project.push()
    project.git("worktree", "add", "-qb", "topic", tmp_path / "tree")
    project.folder = tmp_path / "tree"
    checkout = Checkout(str(project.folder))
    checkout.refresh()
    assert not checkout.has_changed()
    pushed = project.push()
    assert checkout.has_changed()
    assert followed(project.folder) == ("topic", pushed)


def test_a_fork_s_pull_request_runs_in_its_parent(project, github, watcher):
    github.repositories["ada/shop"] = {
        "full_name": "ada/shop",
        "parent": {"full_name": "acme/shop"},
    }
    project.add_remote("fork", "https://github.com/ada/shop")
    commit = project.push("fork")
    fail(github, commit, name="The parent's own push")
    fail(github, commit, event="pull_request")
    [line] = watcher.after(0)
    assert "workflow «Tests»" in line
    assert "repos/acme/shop/" in line


@pytest.mark.parametrize("gh", ["gh", "gh-debian"], indirect=True)
def test_an_enterprise_host(project, github, watcher):
    hosts = Path(os.environ["GH_CONFIG_DIR"], "hosts.yml")
    hosts.write_text("code.example.invalid:\n    user: ada\n    oauth_token: other\n")
    project.git("remote", "set-url", "origin", "ssh://git@code.example.invalid:2222/acme/shop.git")
    fail(github, project.push())
    [line] = watcher.after(0)
    assert "--hostname code.example.invalid" in line
    assert github.requests[0] == (
        "code.example.invalid",
        "/api/v3/repos/acme/shop",
        200,
        "token other",
    )


@pytest.mark.parametrize(
    ("address", "host"),
    [
        ("https://github.com/acme/shop.js", "github.com"),
        ("https://user:secret@WWW.GitHub.com/acme/shop.js.git/", "github.com"),
        ("ssh://git@ssh.github.com:443/acme/shop.js.git", "github.com"),
        ("github.com:/acme/shop.js.git", "github.com"),
        ("acme@acme.ghe.com:acme/shop.js.git", "acme.ghe.com"),
        ("git@gitlab.example.invalid:acme/shop.js.git", None),
        ("https://github.com/acme/$(shop)", None),
        ("../acme/shop.js", None),
    ],
)
def test_addresses(project, address, host):
    assert repository_at(address) == (host and Repository(host, "acme/shop.js"))


def test_an_ssh_alias(project, tmp_path):
    ssh = shutil.which("ssh") or pytest.skip("needs ssh")
    # ssh finds its settings through the password file, and not through HOME.
    (tmp_path / "ssh_config").write_text("Host work\n  HostName github.com\n")
    (tmp_path / "bin/ssh").write_text(f'#!/bin/sh\nexec {ssh} -F "{tmp_path}/ssh_config" "$@"\n')
    (tmp_path / "bin/ssh").chmod(0o755)
    assert repository_at("work:acme/shop.git") == Repository("github.com", "acme/shop")


def test_silence_until_the_folder_is_a_github_repository(project, github, watcher):
    (project.folder / ".git").rename(project.folder / "aside")
    assert watcher.after(0) == []
    (project.folder / "aside").rename(project.folder / ".git")
    project.git("remote", "set-url", "origin", "https://gitlab.example.invalid/acme/shop.git")
    fail(github, project.push())
    assert watcher.after(1) == []
    assert github.requests == []
    project.git("remote", "set-url", "origin", "https://github.com/acme/shop.git")
    assert len(watcher.after(1)) == 1
    shutil.rmtree(project.folder)
    assert watcher.after(1, 60) == []
