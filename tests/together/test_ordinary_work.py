from benchmarks.ordinary_work import install_everything, make_project, turns


def test_all_plugins_are_silent_through_a_day_of_ordinary_work(host):
    make_project(host)
    install_everything(host)
    with host.session() as session:
        for prompt, steps in turns():
            session.prompt(prompt, *steps)
    record = session.record

    assert len(record.results) >= 200
    assert [(result.input, result.text) for result in record.results if result.is_error] == []
    assert {"PreToolUse", "PostToolUse", "Stop"} <= {hook.event for hook in record.hooks}
    assert (record.context, record.messages, record.hook_errors) == ([], [], [])
    assert host.sh("git status --short --branch") == "## main...origin/main\n"
