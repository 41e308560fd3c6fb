"""Which rules fire, and what is said then."""

import json
import re

import pytest

from hook_rules import store


def condition(field, pattern, operator="regex_match"):
    return f"\n  - field: {field}\n    operator: {operator}\n    pattern: {pattern}"


def when(event, *conditions):
    return f"event: {event}\nconditions:" + "".join(condition(*parts) for parts in conditions)


@pytest.mark.parametrize(
    ("operator", "pattern", "fires", "silent"),
    [
        ("regex_match", "^git", "GIT log", "ls\ngit log"),
        ("regex_match", "a.b", "a-b", "a\nb"),
        ("not_regex_match", "^git", "ls", "Git log"),
        ("contains", "a.b", "xa.b", "A.B a-b"),
        ("contains", "É", "É", "é"),
        ("not_contains", "tox|nox", "make", "nox"),
        ("not_contains", "a || b", "a ", "a || b"),
        ("not_contains", "| tee", "ls tee", "ls | tee"),
        ("equals", "ls", "ls", "ls -l"),
        ("starts_with", "ls", "ls -l", "als"),
        ("ends_with", "-l", "ls -l", "ls -la"),
    ],
)
def test_operators(place, operator, pattern, fires, silent):
    place.rule(when("bash", ("command", pattern, operator)))
    assert place.bash(fires).to_claude
    assert not place.bash(silent).to_claude


@pytest.mark.parametrize(
    ("keys", "tool", "given", "fires"),
    [
        ("event: bash\npattern: x", "PowerShell", {"command": "x"}, True),
        ("event: bash\npattern: x", "mcp__ssh__run", {"command": "x"}, False),
        ("event: bash|file\npattern: x", "Write", {"content": "x"}, True),
        ("event: file\npattern: x", "NotebookEdit", {"new_source": "x"}, True),
        ("event: file\npattern: a b", "MultiEdit", {"edits": [{"new_string": c} for c in "ab"]}, 1),
        ("event: file\npattern: x", "Edit", {"old_string": "x", "new_string": ""}, False),
        (when("file", ("old_text", "x")), "Edit", {"old_string": "x"}, True),
        (when("file", ("old_text", "x", "not_contains")), "Write", {"content": "x"}, True),
        (when("file", ("replace_all", "True", "equals")), "Edit", {"replace_all": True}, True),
        (when("all", ("command", "x", "not_contains")), "Read", {"file_path": "/a"}, False),
        (when("all", ("tool_name", "Task", "equals")), "Agent", {}, True),
        ("event: read\npattern: secrets", "Grep", {"pattern": "a", "path": "/secrets"}, True),
        ("event: read\npattern: secrets", "Grep", {"pattern": "secrets"}, False),
        ("event: read\npattern: secrets", "Glob", {"pattern": "secrets/*"}, True),
        ("pattern: secrets", "Read", {"file_path": "/secrets"}, True),
        ("tool_matcher: Edit | Write\npattern: x", "Write", {"content": "x"}, True),
        ("tool_matcher: Edit\npattern: x", "NotebookEdit", {"new_source": "x"}, False),
        ("tool_matcher: mcp__a__.*\npattern: x", "mcp__a__put", {"content": "x"}, True),
        ("tool_matcher: Task\npattern: .*", "Agent", {"prompt": "x"}, True),
        ("tool_matcher: mcp__a__*\npattern: .*", "mcp__a__me", {}, True),
        ("tool_matcher: mcp__a__*\npattern: ^x$", "mcp__a__put", {"a": [{"b": "x"}]}, True),
        ("tool_matcher: WebFetch\npattern: a\\.com", "WebFetch", {"url": "//a.com"}, True),
        ("tool_matcher: WebFetch\npattern: url", "WebFetch", {"url": "//a.com"}, False),
        ("tool_matcher: Edit|WebFetch\npattern: x", "Edit", {"old_string": "x"}, False),
        ("pattern: x", "Agent", {"prompt": "x"}, False),
        ("pattern:\n  - sudo\n  - 'mk+fs'", "Bash", {"command": "mkfs"}, True),
        (when("bash", ("command", "\n    - a\n    - b", "equals")), "Bash", {"command": "b"}, True),
        ("event: file\npattern: \\.env", "Write", {"content": "process.env.PORT"}, False),
        ("event: file\npattern: \\.(pem|key)$", "Write", {"content": "event.key"}, False),
        ("event: file\npattern: \\.env|TOKEN", "Write", {"content": "TOKEN"}, True),
        ("event: file\npattern: \\.innerHTML", "Write", {"content": "a.innerHTML"}, True),
        ("tool_matcher: WebFetch\n" + when("bash", ("url", "x")), "WebFetch", {"url": "x"}, True),
    ],
)
def test_tools_and_fields(place, keys, tool, given, fires):
    place.rule(keys)
    reply = place.call(tool, **given)
    assert bool(reply.to_claude) == bool(reply.to_user) == fires


@pytest.mark.parametrize(
    ("keys", "fires", "silent"),
    [
        (r"pattern: \.env", ".env.local", ".envs/a.py"),
        (r"pattern: (\.pem|\.key)$", "a.key", "key.py"),
        (r"pattern: \.github/workflows/", ".github/workflows/ci.yml", "ci.yml"),
        (r"pattern: yarn\.lock|TODO.*", "web/yarn.lock", "todo.py"),
        (r"pattern: migrations/.*\.py$", "app/migrations/1.py", "app/a.py"),
        (r"pattern: ^db/.*\.sql$", "db/1.sql", "app/db/1.sql"),
        (r"pattern: console\.log", "console.log", "console.logger.ts"),
        ("conditions:" + condition("file_path", "^src/"), "lib/../src/a.py", "src/../lib/a.py"),
        ("conditions:" + condition("file_path", "^src/", "not_regex_match"), "a.py", "src/a.py"),
    ],
)
def test_paths(place, keys, fires, silent):
    place.rule(f"event: file\n{keys}")
    assert place.call("Write", file_path=f"{place.project}/{fires}", content="").to_claude
    assert not place.call("Write", file_path=f"{place.project}/{silent}", content="").to_claude


@pytest.mark.parametrize(
    "keys",
    [when("read", ("file_path", "~/.aws", "starts_with")), "event: read\npattern: ^~/\\.aws"],
)
def test_a_path_from_the_home_folder(place, keys):
    place.rule(keys)
    assert place.call("Read", file_path=f"{place.home}/.aws/config").to_claude
    assert not place.call("Read", file_path=f"{place.project}/.aws/config").to_claude


@pytest.mark.parametrize(
    ("path", "fired"), [("src/a", ["home", "project"]), ("web/src/a", ["home", "web"])]
)
def test_started_in_a_subfolder(place, monkeypatch, path, fired):
    place.web = place.project / "web"
    (place.web / ".claude").mkdir(parents=True)
    (place.project / ".git").mkdir()
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(place.web))
    for where in ("home", "project", "web"):
        place.rule(when("file", ("file_path", "^src/")), name=where, where=where)
    told = place.call("Write", file_path=f"{place.project}/{path}").to_claude
    assert re.findall(r"\[(\w+)\]", told) == fired


def test_a_windows_path(place, monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", "c:\\Work")
    place.rule(when("file", ("file_path", "^src/")), where="home")
    assert place.call("Write", file_path="C:\\work\\src\\a.py").to_claude


@pytest.mark.parametrize(
    ("pattern", "command", "fires"),
    [
        *[
            (r"rm\s+-rf", command, True)
            for command in (
                *("cd a && rm -rf b", "sudo /bin/rm -rf b", "bash -c 'rm -rf b'", "r'm' \"-rf\" b"),
                *(
                    "a=r; ${a}m -rf b",
                    "ls | xargs rm -rf",
                    "echo $(rm -rf b)",
                    "echo rm -rf b | sh",
                ),
                "docker exec web rm -rf /data",
            )
        ],
        *[
            (r"rm\s+-rf", command, False)
            for command in (
                *('git commit -m "Drop rm -rf"', "echo rm -rf b", "ls # rm -rf", "grep 'rm -rf' a"),
                *("cat > a <<'EOF'\nrm -rf b\nEOF", 'git commit -m "$(cat <<E\nrm -rf\nE\n)"'),
            )
        ],
        (r".*rm -rf", 'git commit -m "Drop rm -rf"', False),
        (r"^sudo\b", "bash -c 'sudo ls'", True),
        (r"\bsudo\b", "grep -r sudo . && git commit -m sudo", False),
        (r"^psql .*DROP TABLE", 'psql -c "DROP TABLE a"', True),
        (r"^\./deploy", "./deploy.sh", True),
        (r"> /etc/", "echo x >/etc/hosts", True),
        (r"^rm -rf (~|\$HOME|/\*)$", 'cd /missing && rm -rf "$HOME"', True),
        (r"^rm -rf /\*", "rm -rf /*", True),
        (r"^rm -rf ~", "sudo rm -rf ~", True),
        (r"rm -rf", "find . -name '*.o' -exec rm -rf {} +", True),
        (r"rm -rf", "NOTE='rm -rf' make", False),
        (r"rm -rf", "bash -c 'ls; echo rm -rf'", False),
        (r"^git push$", "git push > log", True),
    ],
)
def test_run(place, pattern, command, fires):
    place.rule(when("bash", ("run", pattern)))
    assert bool(place.bash(command).to_claude) is fires


def test_run_in_powershell(place):
    place.rule(when("bash", ("run", "^Remove-Item .*-Recurse")))
    assert place.call("PowerShell", command="cd a; Remove-Item b -Recurse").to_claude
    assert not place.call("PowerShell", command="echo 'Remove-Item b -Recurse'").to_claude


def test_run_conditions_hold_for_one_command(place):
    place.rule(when("bash", ("run", "^rm "), ("run", "/tmp/", "not_contains")))
    assert place.bash("rm /tmp/a; rm b").to_claude
    assert not place.bash("rm '/tmp/a b'; ls").to_claude


def test_a_command_too_deep_to_follow_is_put_to_the_user(place):
    place.rule("action: block\n" + when("bash", ("run", "^rm ")))
    assert place.bash("echo " + "$(echo " * 200 + ")" * 200).verdict == "ask"


@pytest.mark.parametrize(("action", "verdict"), [("warn", None), ("block", "ask")])
def test_a_runaway_pattern_is_cut_off_and_named(place, action, verdict):
    path = place.rule(f"event: bash\naction: {action}\npattern: (a+)+$", name="a-slow")
    place.rule("event: bash\npattern: echo", "Still here.")
    reply = place.bash("echo " + "a" * 60 + "!")
    assert f"{path}:4: the pattern took too long" in reply.to_user
    assert "Still here." in reply.to_claude
    assert reply.verdict == verdict


def test_the_strongest_action_wins_and_every_message_arrives_once(place):
    for action in ("warn", "ask", "block", "info"):
        place.rule(f"event: bash\naction: {action}\npattern: x", f"By {action}.", name=action)
    reply = place.bash("x")
    assert (reply.verdict, reply.reason) == ("deny", "**[block]**\nBy block.")
    assert [reply.to_claude.count(f"By {a}.") for a in ("warn", "ask", "info")] == [1, 1, 1]


def test_a_project_cannot_silence_the_users_rule(place):
    place.rule("event: bash\naction: block\npattern: x", "Mine.", where="home")
    place.rule("enabled: false\nevent: bash\npattern: x")
    place.rule("event: bash\naction: block\npattern: x", "Long. " * 5000, name="a")
    reason = place.bash("x").reason
    assert "Mine." in reason
    assert len(reason) < 10_000


def test_each_file_counts_once(place):
    path = place.rule("event: bash\npattern: x", where="home")
    (place.project / ".claude/hookify.team.md").symlink_to(path)
    for project in (place.project, place.home):
        assert list(store.rule_files(str(project))) == [str(path)]


def test_an_edit_applies_at_once(place):
    for word in ("aaa", "bbb"):
        path = place.rule(f"event: bash\npattern: {word}")
        assert [w for w in ("aaa", "bbb") if place.bash(w).to_claude] == [word]
    path.unlink()
    assert not place.bash("bbb").to_claude


def test_prompts(place):
    place.rule("event: prompt\naction: block")
    assert place.event("UserPromptSubmit", prompt="Hello").verdict == "deny"
    assert not place.event("UserPromptSubmit", prompt="<task-notification>x").verdict
    assert not place.event("UserPromptSubmit", prompt="/hook-rules:hook-rules drop it").verdict
    assert place.event("UserPromptSubmit", prompt="/deploy /hook-rules").verdict == "deny"
    assert not place.bash("ls").verdict


@pytest.mark.parametrize("field", ["reason", "last_assistant_message", "content"])
def test_a_stop_rule_speaks_once(place, field):
    place.rule("action: ask\n" + when("stop", (field, "done")))
    reply = place.event("Stop")
    assert (reply.verdict, reply.to_claude) == (None, "**[one]**\nMind this.")
    assert not place.event("Stop", stop_hook_active=True).to_claude


@pytest.mark.parametrize(
    ("said", "fires"),
    [
        ("I ran tox.", False),
        ("**[other]**\nRun tox.", True),
        ("Stop hook feedback:\nRun tox.", True),
        ("/p/.claude/hookify.one.md: pattern: tox", True),
    ],
)
@pytest.mark.parametrize("operator", ["not_contains", "not_regex_match"])
def test_a_rules_own_words_do_not_satisfy_it(place, said, fires, operator):
    place.rule(when("stop", ("transcript", "nox|tox", operator)))
    transcript = place.home / "t.jsonl"
    transcript.write_text(
        "\n".join(
            json.dumps({"type": "user", "message": text}) for text in ("a" * 262_100, said, "b")
        )
    )
    assert bool(place.event("Stop", transcript_path=str(transcript)).to_claude) is fires
