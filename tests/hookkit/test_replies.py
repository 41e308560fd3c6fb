import json

import pytest

from hookkit import payloads
from hookkit.events import EVENTS
from hookkit.matchers import matches
from hookkit.render import render
from hookkit.replies import ask, combine, deny, replace_output, tell_claude, tell_user, to_terminal
from hookkit.testing import payload


def rendered(reply, event):
    status, stdout, stderr = render(reply, event)
    assert (status, stderr) == (0, "")
    answer = json.loads(stdout)
    specific = answer.pop("hookSpecificOutput", {"hookEventName": event})
    assert specific.pop("hookEventName") == event
    return answer, specific


@pytest.mark.parametrize(
    ("reply", "event", "top", "specific"),
    [
        (
            deny("no"),
            "PreToolUse",
            {},
            {"permissionDecision": "deny", "permissionDecisionReason": "no"},
        ),
        (deny("no"), "PermissionRequest", {}, {"decision": {"behavior": "deny", "message": "no"}}),
        (deny("no"), "UserPromptSubmit", {"decision": "block", "reason": "no"}, {}),
        (tell_claude("hi"), "SessionStart", {}, {"additionalContext": "hi"}),
        (tell_user("hi"), "Stop", {"systemMessage": "hi"}, {}),
        (to_terminal("\a"), "Notification", {"terminalSequence": "\a"}, {}),
        (replace_output(""), "PostToolUse", {}, {"updatedToolOutput": ""}),
    ],
)
def test_each_reply_takes_the_form_of_its_event(reply, event, top, specific):
    assert rendered(reply, event) == (top, specific)


@pytest.mark.parametrize(("attended", "context"), [("1", "why"), ("0", None)])
def test_claude_gets_the_reason_for_an_ask_once(monkeypatch, attended, context):
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ATTENDED", attended)
    assert rendered(ask("why"), "PreToolUse")[1].get("additionalContext") == context


@pytest.mark.parametrize(
    ("reply", "event"),
    [
        (deny("x"), "SessionStart"),
        (ask("x"), "Stop"),
        (tell_claude("x"), "Notification"),
        (replace_output("x"), "PostToolUseFailure"),
    ],
)
def test_a_reply_that_the_host_would_ignore_is_an_error(reply, event):
    with pytest.raises(ValueError, match=event):
        render(reply, event)


def test_text_is_cut_to_what_the_host_takes():
    assert len(rendered(tell_user("x" * 20_000), "Stop")[0]["systemMessage"]) == 10_000


def test_deny_outweighs_ask():
    reply = combine(ask("a"), None, deny("b"), tell_claude("c"), deny("d"), tell_user("e"))
    assert (reply.verdict, reply.reason) == ("deny", "b\n\nd")
    assert (reply.to_claude, reply.to_user) == ("c", "e")
    assert combine(None, None) is None


@pytest.mark.parametrize("event", EVENTS)
def test_each_event_has_a_type_and_a_whole_test_payload(event):
    assert getattr(payloads, event).__required_keys__ <= payload(event).keys()


@pytest.mark.parametrize(
    ("matcher", "event", "value", "expected"),
    [
        ("*", "PreToolUse", "Bash", True),
        ("Edit, Write", "PreToolUse", "Write", True),
        ("Edit|Write", "PreToolUse", "NotebookEdit", False),
        ("Edit.*", "PreToolUse", "NotebookEdit", True),
        ("rate_limit, unknown", "StopFailure", "unknown", False),
    ],
)
def test_matchers(matcher, event, value, expected):
    assert matches(matcher, event, value) is expected
