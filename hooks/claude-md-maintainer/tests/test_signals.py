import pytest

MISSING = "Exit code 127\nbash: tsc: command not found"


def text(words):
    return {"type": "text", "text": words}


@pytest.mark.parametrize(
    "content",
    [
        "no, use pnpm",
        [text("no, use pnpm")],
        [text("<ide_opened_file>a.py</ide_opened_file>"), {"type": "image"}, text("no, use pnpm")],
        "no, use pnpm\n<system-reminder>\nAlways run the tests.\n</system-reminder>",
    ],
)
def test_a_correction_in_each_shape(transcript, lessons, content):
    transcript.user(content)
    assert lessons(transcript) == ["- [correction] no, use pnpm"]


@pytest.mark.parametrize(
    ("content", "fields"),
    [
        ("no, use pnpm", {"isMeta": True}),
        ("no, use pnpm", {"isCompactSummary": True}),
        ("no, use pnpm", {"isSidechain": True}),
        ("no, use pnpm", {"origin": {"kind": "task-notification"}}),
        ([{"type": "tool_result", "content": "no, use pnpm"}], {}),
        ([{"type": "tool_result", "content": "the user said:\nuse pnpm", "is_error": True}], {}),
        ("<task-notification>\nno, use pnpm\n</task-notification>", {}),
        ("<bash-stdout>\nNever run this as root.\n</bash-stdout>", {}),
        ('<pasted_content id="1">\nno, use pnpm\n</pasted_content id="1">', {}),
    ],
)
def test_what_the_user_did_not_type(transcript, lessons, content, fields):
    transcript.user(content, **fields)
    assert lessons(transcript) == []


@pytest.mark.parametrize(
    "prompt",
    [
        "The option is parsed in main but never read afterwards.",
        "api/load.go:14:4: Use fmt.Fprintf instead of WriteString",
        "[warn] Avoid enumerating the keys of a component.",
        "Put the host in a variable in case it changes in the future",
        "is there a faster way? we're using plain http now",
        "Here is the guide: https://example.com/docs/vue",
        "The list should always open on this week",
        "Don't show the badge before step 3",
        "drop the packages that we don't use",
    ],
)
def test_wording_that_only_sounds_like_a_rule(transcript, lessons, prompt):
    transcript.user(prompt)
    assert lessons(transcript) == []


@pytest.mark.parametrize(("mode", "count"), [("prompt", 1), ("task-notification", 0)])
def test_a_message_typed_while_claude_works(transcript, lessons, mode, count):
    queued = {"type": "queued_command", "prompt": "no, use pnpm", "commandMode": mode}
    transcript.add({"type": "attachment", "attachment": queued})
    assert len(lessons(transcript)) == count


def test_from_now_on_is_always_kept(transcript, lessons):
    transcript.user("From now on, maybe try the other one today?")
    assert len(lessons(transcript)) == 1


def test_of_a_long_prompt_only_the_rule_is_kept(transcript, lessons):
    transcript.user("Add an export page. " + "It lists the orders. " * 20 + "From now on, use Zod.")
    assert lessons(transcript) == ["- [correction] From now on, use Zod."]


@pytest.mark.parametrize(
    ("reason", "kept"),
    [
        ("that folder holds customer uploads", True),
        ("tuota kansiota ei saa poistaa", True),
        ("use pnpm", True),
        ("no", False),
        ("not yet", False),
        ("wait, I'll do it myself", False),
        ("why would you delete that?", False),
    ],
)
def test_a_rejections_reason(transcript, lessons, reason, kept):
    transcript.reject("rm -r data", reason)
    assert lessons(transcript) == [f"- [correction] {reason} (rejected `rm -r data`)"] * kept


def test_the_first_failure_is_paired_with_the_form_that_worked(transcript, lessons):
    transcript.bash("tsc", MISSING)
    transcript.bash("which tsc || ls node_modules/.bin")
    transcript.bash("yarn tsc", MISSING)
    transcript.bash("npx tsc")
    transcript.bash("npx tsc")
    assert lessons(transcript) == ["- [command] `npx tsc` works here; `tsc` failed first"]


@pytest.mark.parametrize("between", [["tsc"], ["ls"] * 8])
def test_a_failure_that_is_settled_or_long_past(transcript, lessons, between):
    transcript.bash("tsc", MISSING)
    for command in [*between, "npx tsc"]:
        transcript.bash(command)
    assert lessons(transcript) == []


@pytest.mark.parametrize(("between", "count"), [("cat a.c", 1), ("sed -i s/a/b/ a.c", 0)])
def test_an_edit_in_the_shell_may_be_the_real_fix(transcript, lessons, between, count):
    transcript.bash("make all", "Exit code 2\nno good")
    transcript.bash(between)
    transcript.bash("CC=clang make all")
    assert len(lessons(transcript)) == count


def test_a_way_round_a_guard_is_not_taught(transcript, lessons):
    transcript.call("Bash", "PreToolUse:Bash hook error: refused", True, command="deploy")
    transcript.bash("./bin/deploy")
    assert lessons(transcript) == []


def test_a_background_command_has_not_worked_yet(transcript, lessons):
    transcript.bash("tsc", MISSING)
    transcript.call("Bash", command="npx tsc", run_in_background=True)
    assert lessons(transcript) == []


@pytest.mark.parametrize(
    ("command", "pattern"),
    [
        ("grep -rn -A 3 'class Cart' src | head", "class Cart"),
        ("cd src && rg -t py -e Cart", "Cart"),
        ("git grep -n Cart", "Cart"),
        ("find . -name 'cart*' -not -path './dist/*'", "cart*"),
        ("find . -name '*.py' | xargs grep Cart", "Cart"),
        ("pytest | grep FAILED", None),
        ("grep ERROR app.log", None),
        ("echo 'grep Cart src'", None),
    ],
)
def test_a_search_counts_the_third_time(transcript, lessons, command, pattern):
    transcript.bash(command)
    transcript.bash(command)
    assert lessons(transcript) == []
    transcript.bash(command)
    transcript.bash(command)
    expected = [f"- [repeated search] looked for `{pattern}` 3 times"] if pattern else []
    assert lessons(transcript) == expected


def test_searches_add_up_across_tools(transcript, lessons):
    transcript.call("Grep", pattern="Cart")
    transcript.bash("rg Cart")
    transcript.bash("grep -r Cart .")
    assert len(lessons(transcript)) == 1


def test_the_hosts_copies_of_messages_do_not_count(transcript, lessons):
    transcript.bash("rg Cart")
    copies = transcript.path.read_text()
    for kind in ("user", "assistant"):
        copies = copies.replace(f'"type": "{kind}"', '"type": "api-request-blob"')
    transcript.path.write_text(transcript.path.read_text() + copies * 2)
    assert lessons(transcript) == []
