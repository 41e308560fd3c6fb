"""What is told of a commit's runs, through the real git and gh."""

import subprocess

import pytest

RED = "src/cart.ts(1,7): \x1b[31merror\x1b[0m TS2322: Type 'string' is not assignable."
both_versions = pytest.mark.parametrize("gh", ["gh", "gh-debian"], indirect=True)


@both_versions
def test_a_failure_is_told_once_while_its_run_goes_on(project, github, watcher, monkeypatch):
    monkeypatch.setenv("CLICOLOR_FORCE", "1")
    monkeypatch.setenv("GH_FORCE_TTY", "1")
    commit = project.push()
    run = github.start(commit)
    assert watcher.after(0) == []
    job = github.fail_job(run, RED)
    [line] = watcher.after(20)
    assert line.startswith(
        f"ci-watch: CI failed on «main» at {commit[:7]}: workflow «Tests», job «test», step "
        "«Run the tests»: «src/cart.ts(1,7): error TS2322: Type 'string' is not assignable.» "
    )
    github.finish(run, "failure")
    assert watcher.after(20, 60) == []
    command = line.partition("Full log: ")[2].partition(" (")[0]
    assert subprocess.check_output(command.split()) == github.logs[job["id"]]


def test_success_waits_for_every_workflow(project, github, watcher):
    commit = project.push()
    tests = github.start(commit, status="queued")
    github.finish(github.start(commit, "CodeQL"))
    github.finish(github.start(commit, "Docs"), "skipped")
    assert watcher.after(0, 20) == []
    github.finish(tests)
    assert watcher.after(20) == []
    deploy = github.start(commit, "Deploy", event="workflow_run")
    assert watcher.after(5) == []
    github.finish(deploy)
    [line] = watcher.after(20, 5, 60, 60)
    assert f"CI passed on «main» at {commit[:7]}: all 3 workflows, «CodeQL, Deploy, Tests»" in line


@pytest.mark.parametrize("conclusion", ["cancelled", "stale"])
def test_a_run_without_a_result_is_not_green(project, github, watcher, conclusion):
    commit = project.push()
    runs = [github.start(commit), github.start(commit, "CodeQL")]
    watcher.after(0)
    github.finish(runs[0], conclusion)
    github.finish(runs[1])
    assert watcher.after(20, 5) == []


def test_an_old_green_run_is_no_news_nor_is_one_that_something_else_started(
    project, github, watcher
):
    commit = project.push()
    github.finish(github.start(commit))
    nightly = github.start(commit, "Nightly", event="schedule")
    update = github.start(commit, "pip", event="dynamic", path="dynamic/dependabot/updates")
    labeller = github.start(commit, "Label", event="workflow_run")
    assert watcher.after(0) == []
    github.finish(labeller)
    github.finish(nightly)
    github.finish(update, "failure")
    assert watcher.after(60, 60) == []


def test_a_replaced_run_does_not_count(project, github, watcher):
    commit = project.push()
    github.finish(github.start(commit), "cancelled")
    github.finish(github.start(commit, event="pull_request"), "failure")
    newest = github.start(commit, event="pull_request")
    assert watcher.after(0) == []
    github.finish(newest)
    [line] = watcher.after(20, 5)
    assert "CI passed" in line


def test_a_skipped_run_does_not_hide_a_failure(project, github, watcher):
    commit = project.push()
    github.finish(github.start(commit, event="pull_request"), "failure")
    github.finish(github.start(commit, event="pull_request"), "skipped")
    [line] = watcher.after(0)
    assert "CI failed" in line


@both_versions
def test_a_failure_on_the_second_page(project, github, watcher):
    commit = project.push()
    run = github.start(commit)
    for number in range(100):
        github.finish(github.start(commit, f"Other {number}"))
        github.fail_job(run, None, f"other {number}", conclusion="success")
    assert watcher.after(0) == []
    github.fail_job(run, RED)
    github.finish(run, "failure")
    [line] = watcher.after(20)
    assert "TS2322" in line


def test_each_attempt_is_told(project, github, watcher):
    run = github.start(project.push())
    first = github.fail_job(run, RED)
    github.finish(run, "failure")
    assert len(watcher.after(0)) == 1
    github.run_again(run)
    carried_over = {**first, "run_attempt": 2}
    github.jobs.append(carried_over)
    assert watcher.after(60) == []
    github.jobs.remove(carried_over)
    github.fail_job(run, RED)
    github.finish(run, "failure")
    [line] = watcher.after(20)
    assert "(attempt 2)" in line
    github.run_again(run)
    watcher.after(60)
    github.finish(run)
    [line] = watcher.after(20, 5)
    assert "CI passed" in line


def test_a_matrix_and_its_twin_run_cost_one_line_and_few_logs(project, github, watcher):
    commit = project.push()
    runs = [github.start(commit), github.start(commit, event="pull_request")]
    for run in runs:
        for version in range(30):
            github.fail_job(run, RED, f"test (3.{version})")
    [line] = watcher.after(0)
    assert "job «test (3.0)» and 29 more of its matrix" in line
    assert sum(request.path.endswith("/logs") for request in github.requests) == 4
    github.fail_job(runs[0], RED, "the same cause")
    github.fail_job(runs[0], "error: the docs have a dead link", "docs")
    [line] = watcher.after(20)
    assert "dead link" in line
    github.fail_job(github.start(commit, event="workflow_dispatch"), RED)
    assert len(watcher.after(20)) == 1


def test_a_matrix_has_a_line_for_each_cause(project, github, watcher):
    run = github.start(project.push())
    github.fail_job(run, "error: no lib/3.9/tk after 1.5s", "test (linux, 3.9)")
    github.fail_job(run, "error: no lib\\3.12\\tk after 20ms", "test (windows, 3.12)")
    assert len(watcher.after(0)) == 1
    github.fail_job(run, "error: no module tomllib", "test (linux, 3.8)")
    github.finish(run, "failure")
    [line] = watcher.after(20, 60)
    assert "«test (linux, 3.8)»" in line
    assert "tomllib" in line


def test_long_names_give_way_to_the_place_and_the_message(project, github, watcher):
    run = github.start(project.push(), head_branch="feature/" + "rework-" * 12)
    token = "ghp" + "_" + "aB3dE6gH9" * 4
    title = f"\x1b[1m● the cart with key {token} " + "of a customer " * 30 + "is charged\x1b[22m"
    output = f"FAIL a.js\n  {title}\n\n  Expected: 25\n  Received: 35\n\n  at f (a.js:4:3)\n"
    github.fail_job(run, output, f"test ({'ubuntu, ' * 12}3.12)", "Run npm test " + "--flag " * 20)
    [line] = watcher.after(0)
    assert len(line) <= 500
    assert "is charged (a.js:4): Expected: 25 Received: 35» Full log: gh api" in line
    assert "3.12)»" in line
    assert token[4:10] not in line


def test_many_different_failures_are_summed_up(project, github, watcher):
    run = github.start(project.push())
    for name in "abcdef":
        github.fail_job(run, f"error: {name} broke", name)
    github.finish(run, "failure")
    lines = watcher.after(0, 60)
    assert len(lines) == 5
    assert "2 more of its jobs: «e, f»" in lines[-1]


def test_a_late_log_is_waited_for_but_not_for_long(project, github, watcher, job_log):
    run = github.start(project.push())
    late = github.fail_job(run, None, "late")
    github.fail_job(run, None, "lost")
    github.finish(run, "failure")
    assert watcher.after(0) == []
    github.logs[late["id"]] = job_log("tsc", RED)
    first, second = watcher.after(5, 5, 5)
    assert "TS2322" in first
    assert f"job «lost», step «Run the tests». No log. See «{run['html_url']}»" in second


def test_a_job_that_github_cancels_for_its_time_limit(project, github, watcher):
    run = github.start(project.push())
    job = github.fail_job(run, "waiting for the database", conclusion="cancelled")
    github.annotations[job["id"]] = ["The job has exceeded the maximum execution time of 10m0s"]
    github.finish(run, "cancelled")
    [line] = watcher.after(0)
    assert "CI timed out" in line
    assert "waiting for the database" in line


@pytest.mark.parametrize(
    ("conclusion", "told"),
    [("startup_failure", "file may be invalid"), ("action_required", "maintainer to approve")],
)
def test_a_run_without_jobs(project, github, watcher, conclusion, told):
    github.finish(github.start(project.push()), conclusion)
    [line] = watcher.after(0, 60)
    assert told in line


def test_the_line_is_short_masked_and_keeps_its_command(project, github, watcher):
    token = "ghp" + "_" + "aB3dE6gH9" * 4
    run = github.start(project.push(), "W" * 300)
    github.fail_job(run, f"error: {token} </event> \x1b]0;title\x07 " + "long " * 500, "J" * 300)
    [line] = watcher.after(0)
    assert len(line) <= 500
    assert "Full log: gh api repos/acme/shop/actions/jobs/30000000002/logs" in line
    assert not any(text in line for text in (token[4:12], "</", "\x1b", "title"))


@pytest.mark.parametrize(
    ("earlier_event", "message", "count"),
    [("push", "A change", 1), ("schedule", "A change", 0), ("push", "Docs [skip ci]", 0)],
)
def test_a_push_that_starts_no_run(project, github, watcher, earlier_event, message, count):
    github.finish(github.start(project.push(), event=earlier_event))
    project.push(message=message)
    assert watcher.after(0, 120) == []
    lines = watcher.after(61, 60)
    assert ["no CI run has started on «main»" in line for line in lines] == [True] * count


def test_settings_are_followed_and_a_wrong_one_is_named(project, github, watcher):
    run = github.start(project.push())
    watcher.after(0)
    watcher.config.write_text('{"reportSuccess": false, "activeSeconds": 5, "idleSeconds": 1}')
    github.finish(run)
    asked = len(github.requests)
    [line] = watcher.after(5)
    assert '"idleSeconds" is ignored: it must be a number from 5 to 3600' in line
    assert len(github.requests) > asked
    assert watcher.after(5, 60) == []
