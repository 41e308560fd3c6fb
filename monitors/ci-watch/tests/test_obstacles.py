"""Quota, outages and a gh that cannot be used."""

import shutil
import time

import pytest

from ci_watch import gh as gh_command

both_versions = pytest.mark.parametrize("gh", ["gh", "gh-debian"], indirect=True)


@both_versions
def test_an_unchanged_poll_costs_no_quota(project, github, watcher):
    github.start(project.push())
    watcher.after(0)
    remaining, asked = github.remaining, len(github.requests)
    watcher.after(*[1] * 20)
    assert [request.status for request in github.requests[asked:]] == [304, 304]
    assert github.remaining == remaining


@pytest.mark.parametrize(
    ("status", "headers", "seconds"),
    [
        (429, lambda: {"Retry-After": 300}, 300),
        (
            403,
            lambda: {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": int(time.time()) + 500},
            500,
        ),
        (403, dict, 60),
    ],
)
def test_a_rate_limit_is_obeyed_also_after_a_push(
    project, github, watcher, status, headers, seconds
):
    project.push()
    github.trouble["/"] = status, headers(), {"message": "You have exceeded a secondary rate limit"}
    assert watcher.after(0) == []
    github.trouble.clear()
    github.finish(github.start(project.push()), "failure")
    assert watcher.after(1, seconds - 30) == []
    assert len(github.requests) == 1
    assert len(watcher.after(35)) == 1


def test_the_last_of_the_quota_is_spared(project, github, watcher):
    github.start(project.push())
    github.remaining = 2
    watcher.after(0, 20, 20)
    assert len(github.requests) == 2


@pytest.mark.parametrize(
    "reply",
    [(502, {}, b"Bad gateway"), (200, {}, b"<html>Log in"), (200, {"Content-Length": 99}, b"{}")],
)
def test_a_short_outage_is_silent_and_loses_nothing(project, github, watcher, reply):
    run = github.start(project.push())
    github.fail_job(run, "error: it broke")
    github.finish(run, "failure")
    github.trouble["/jobs?"] = reply
    assert watcher.after(0, 60) == []
    github.trouble.clear()
    [line] = watcher.after(60)
    assert "it broke" in line


@pytest.mark.parametrize(("status", "count"), [("in_progress", 1), ("completed", 0)])
def test_a_long_outage_is_told_to_one_who_waits(project, github, watcher, gh_env, status, count):
    github.start(project.push(), status=status)
    watcher.after(0)
    shutil.move(f"{gh_env['GH_CONFIG_DIR']}/socket", f"{gh_env['GH_CONFIG_DIR']}/gone")
    assert watcher.after(60, 300) == []
    assert ["unreachable" in line for line in watcher.after(300, 300)] == [True] * count


@both_versions
def test_logged_out_is_told_once_and_a_login_is_picked_up(project, github, watcher, monkeypatch):
    monkeypatch.delenv("GH_TOKEN")
    [line] = watcher.after(0, 60)
    assert "gh auth login" in line
    monkeypatch.setenv("GH_TOKEN", "dummy")
    github.finish(github.start(project.push()), "failure")
    assert "CI failed" in watcher.after(1)[0]


@pytest.mark.parametrize(
    ("status", "reason", "told"),
    [(401, "Bad credentials", "not logged in"), (403, "SAML", "«SAML»"), (404, "No", "«No»")],
)
def test_a_refusal_is_told_once(project, github, watcher, status, reason, told):
    project.push()
    github.trouble["/"] = status, {}, {"message": reason}
    [line] = watcher.after(0, 60)
    assert told in line


def test_no_token_goes_to_a_host_that_gh_was_not_given(project, github, watcher, monkeypatch):
    monkeypatch.setenv("GH_ENTERPRISE_TOKEN", "dummy")
    project.git("remote", "set-url", "origin", "https://github.example.invalid/acme/shop")
    project.push()
    [line] = watcher.after(0)
    assert "gh auth login --hostname github.example.invalid" in line
    assert github.requests == []


@pytest.mark.parametrize("has_workflows", [True, False])
def test_no_gh(project, watcher, tmp_path, monkeypatch, has_workflows):
    project.push()
    if not has_workflows:
        shutil.rmtree(project.folder / ".github")
    (tmp_path / "bin/gh").unlink()
    (tmp_path / "bin/git").symlink_to(shutil.which("git"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    assert ["not installed" in line for line in watcher.after(0, 60)] == [True] * has_workflows


def test_of_a_log_over_the_limit_the_end_is_read(project, github, watcher, monkeypatch):
    monkeypatch.setattr(gh_command, "MAX_BYTES", 2 << 20)
    github.fail_job(github.start(project.push()), "compiling a file\n" * 80_000 + "error: it broke")
    [line] = watcher.after(0)
    assert "«error: it broke»" in line
