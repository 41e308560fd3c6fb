"""In the real Claude Code."""

import re

from hookshelf.host import bash, write


def add_rule(host, name, keys, message):
    host.write(f".claude/hookify.{name}.md", f"---\n{keys}\n---\n{message}\n")


def test_each_message_reaches_claude_once(host):
    host.install("hook-rules")
    host.sh("mkdir sub")
    for action, pattern in [("warn", "touch a"), ("ask", "touch b"), ("block", "touch c")]:
        add_rule(
            host, action, f"event: bash\naction: {action}\npattern: {pattern}", f"By {action}!"
        )
    add_rule(host, "beside", "event: bash\npattern: touch c", "By beside!")
    record = host.run("Go", bash("cd sub"), *(bash(f"touch {name}") for name in "abc"))
    assert [path.name for path in (host.project / "sub").iterdir()] == ["a"]
    for name in ("warn", "ask", "block", "beside"):
        assert record.requests[-1].text.count(f"By {name}!") == 1, name
    assert not record.hook_errors


def test_prompt_and_stop_rules(host):
    host.install("hook-rules")
    add_rule(host, "wipe", "event: prompt\naction: block\npattern: wipe", "Not from here.")
    lacks = "conditions:\n- field: transcript\n  operator: not_contains\n  pattern: run-suite"
    add_rule(host, "block", f"event: stop\naction: block\n{lacks}", "Use run-suite.")
    add_rule(host, "warn", f"event: stop\n{lacks}", "Mind run-suite.")
    with host.session() as session:
        assert not session.prompt("wipe it").requests
        for turn in (1, 2):
            sent = session.prompt("Go", "Done.", "Later.").requests[-1].text
            assert sent.count("Mind run-suite.") == turn
            # The host itself repeats the reason of a blocked stop.
            assert sent.count("Use run-suite.") in (turn, 2 * turn)
        assert len(session.prompt("Test", bash("echo run-suite"), "Done.").requests) == 2


def test_the_example_that_asks_for_tests(host, request):
    host.install("hook-rules")
    example = request.path.parents[1] / "examples/hookify.tests-before-stop.md"
    host.write(f".claude/{example.name}", example.read_text().replace("pytest|", ""))
    with host.session() as session:
        assert not session.prompt("Explain", "It adds.").sent("ran no tests")
        assert session.prompt("Change it", write("a.txt", "a"), "Done.").sent("ran no tests")


def test_the_skills_commands_run_without_approval(host):
    host.install("hook-rules")
    host.permission_mode = "default"
    add_rule(host, "always", "event: stop\nenabled: false", "No.")
    add_rule(host, "deploy", "event: prompt\naction: block\npattern: deploy", "No.")
    prompt = "/hook-rules:hook-rules remove the deploy rule"
    with host.session() as session:
        text = str(session.prompt(prompt).requests[-1].body["messages"])
        commands = re.findall(r'python3 -I -S "[^"]+" (?:check \.|reference)', text)
        check, reference = session.prompt(prompt, *map(bash, commands)).results
    assert "Switched off" in check.text
    assert "## Operators" in reference.text
