import json
import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from context_check import bell, main
from context_check.usage import newest_usage
from context_check.windows import auto_compaction_at
from hookkit.testing import PluginRunner, payload

PLUGIN = Path(__file__).parents[1]
WINDOW = {"context_window": {"context_window_size": 200_000}}


def reply(tokens, model="claude-example", **fields):
    usage = {
        "input_tokens": 10,
        "cache_creation_input_tokens": 90,
        "cache_read_input_tokens": tokens - 100,
        "output_tokens": 9000,
    }
    return {"type": "assistant", "message": {"model": model, "usage": usage}, **fields}


def compaction(**fields):
    return {"type": "system", "subtype": "compact_boundary", **fields}


class Session:
    def __init__(self, folder):
        self.folder = folder
        self.transcript = folder / "transcript.jsonl"

    def add(self, *entries):
        with self.transcript.open("a") as file:
            file.writelines(json.dumps(entry) + "\n" for entry in entries)

    def event(self, name, **fields):
        return payload(name, self.folder, transcript_path=str(self.transcript), **fields)

    def tool_call_at(self, percent):
        self.add(reply(percent * 2000))
        answer = main.warn(self.event("PostToolUse", **WINDOW))
        return answer and answer.to_user

    def prompt(self, text="Go on"):
        return main.hold(self.event("UserPromptSubmit", prompt=text))


@pytest.fixture
def session(tmp_path, monkeypatch):
    monkeypatch.setattr(bell, "LONGEST_WAIT", 0)
    monkeypatch.setenv("CLAUDE_PLUGIN_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / "config"))
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(tmp_path))
    for name in [name for name in os.environ if "COMPACT" in name or "CONTEXT" in name]:
        monkeypatch.delenv(name)
    return Session(tmp_path)


@pytest.mark.parametrize(
    ("later", "tokens"),
    [
        ([reply(5000), reply(5000)], 5000),
        ([reply(9000, isSidechain=True), compaction(isSidechain=True)], 1000),
        ([{"type": "assistant", "message": {"usage": {"input_tokens": 0}}}], 1000),
        ([{"type": "user", "toolUseResult": {"usage": {"input_tokens": 7}}}], 1000),
        ([{"type": "user", "message": {"content": "x" * 500_000}}], 1000),
        ([{"type": "assistant", "message": "usage"}, ["usage"]], 1000),
        ([compaction(compactMetadata={"postTokens": 300})], 300),
        ([compaction()], 0),
    ],
)
def test_the_figure_is_the_newest_of_the_main_conversation(session, later, tokens):
    session.add(reply(1000), *later)
    assert newest_usage(str(session.transcript)).tokens == tokens


def test_the_message(session):
    assert session.tool_call_at(55) == (
        "Context [~~~~~~~~~~~.........] 55%: 110k of 200k tokens, 57k left before auto-compaction."
    )
    assert "[!!!!!!!!!!!!!!!!!!..] 90%" in session.tool_call_at(90)


def test_warns_again_after_five_more_points_or_a_fall(session):
    levels = [49, 50, 54, 53, 55, 59, 70, 10, 51]
    assert [percent for percent in levels if session.tool_call_at(percent)] == [50, 55, 70, 51]


def test_reminders_have_their_own_threshold(session):
    def reminded(percent, name):
        session.add(reply(percent * 2000))
        return bool(main.remind(session.event(name, **WINDOW)))

    calls = [(59, "Stop"), (60, "TaskCompleted"), (61, "Stop"), (65, "Stop")]
    assert [reminded(*call) for call in calls] == [False, True, False, True]


def test_a_subagent_s_call_says_nothing_and_leaves_the_window_alone(session):
    session.add(reply(190_000))
    assert main.warn(session.event("PostToolUse", agent_id="a1", **WINDOW)) is None
    assert session.prompt() is None


def test_a_prompt_is_held_once(session):
    session.tool_call_at(79)
    assert session.prompt() is None
    session.tool_call_at(81)
    assert "81%" in session.prompt().reason
    assert session.prompt() is None
    session.tool_call_at(86)
    assert session.prompt("/etc/hosts is wrong").verdict == "deny"


@pytest.mark.parametrize("text", ["/compact", " /review now", "<task-notification>\nx"])
def test_commands_and_notifications_are_never_held(session, text):
    session.tool_call_at(95)
    assert session.prompt(text) is None
    assert session.prompt()


def test_no_stale_figure_after_a_compaction_that_is_not_yet_written(session):
    session.tool_call_at(90)
    main.start(session.event("SessionStart", source="compact"))
    assert session.prompt() is None
    assert session.tool_call_at(88)


def test_no_hold_after_a_change_of_model(session):
    session.tool_call_at(90)
    session.add({"type": "user", "message": {"content": "<command-name>/model</command-name>"}})
    assert session.prompt() is None


def test_no_hold_that_cannot_be_remembered(session, monkeypatch):
    monkeypatch.setenv("CLAUDE_PLUGIN_OPTION_WINDOW_TOKENS", "100000")
    session.add(reply(90_000))
    (session.folder / "data").write_text("a file in the way")
    assert session.prompt() is None
    (session.folder / "data").unlink()
    assert "90k of 100k" in session.prompt().reason


@pytest.mark.parametrize(
    ("model", "tokens", "said"),
    [
        ("claude-haiku-4-5", 190_000, "95%: 190k of 200k tokens (a guess"),
        ("claude-sonnet-4-5", 352_000, None),
        ("claude-opus-4-6", 170_000, None),
        ("claude-opus-4-7", 900_000, "90%: 900k of 1M tokens (a guess"),
    ],
)
def test_a_guessed_window_warns_but_never_holds(session, model, tokens, said):
    session.add(reply(tokens, model))
    answer = main.warn(session.event("PostToolUse"))
    assert said in answer.to_user if said else answer is None
    assert session.prompt() is None


def test_a_warning_comes_before_an_early_auto_compaction(session):
    def warning(tokens):
        session.add(reply(tokens, "claude-opus-5"))
        return main.warn(
            session.event("PostToolUse", context_window={"context_window_size": 10**6})
        )

    assert warning(320_000) is None
    assert "34%: 340k of 1M tokens, 27k left before" in warning(340_000).to_user
    assert session.prompt() is None
    assert "at most 347k left before" in warning(620_000).to_user


def test_zero_switches_an_alert_off(session, monkeypatch):
    monkeypatch.setenv("CLAUDE_PLUGIN_OPTION_WARN_PERCENT", "0")
    assert session.tool_call_at(99) is None


@pytest.mark.parametrize(
    ("env", "settings", "limit"),
    [
        ({}, {}, 967_000),
        ({}, {"autoCompactWindow": 500_000}, 467_000),
        ({"CLAUDE_CODE_AUTO_COMPACT_WINDOW": "300000"}, {"autoCompactWindow": 500_000}, 267_000),
        ({"CLAUDE_CODE_AUTO_COMPACT_WINDOW": "500k"}, {}, 67_000),
        ({"CLAUDE_AUTOCOMPACT_PCT_OVERRIDE": "50"}, {}, 490_000),
        ({"DISABLE_AUTO_COMPACT": "1"}, {}, None),
        ({}, {"autoCompactEnabled": False}, None),
    ],
)
def test_where_auto_compaction_starts(session, monkeypatch, env, settings, limit):
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    (session.folder / ".claude").mkdir()
    (session.folder / ".claude/settings.json").write_text(json.dumps(settings))
    assert auto_compaction_at(1_000_000, "claude-sonnet-4-6", 0, str(session.folder)) == limit


def test_parallel_calls_give_one_warning(session):
    session.add(reply(120_000))
    runner, event = PluginRunner(PLUGIN, session.folder), session.event("PostToolUse", **WINDOW)
    with ThreadPoolExecutor(8) as pool:
        assert sum(map(bool, pool.map(runner.send, [event] * 8))) == 1


def test_the_status_line_outlives_an_update(session):
    home, status = session.folder, {"model": {"display_name": "Opus"}, "cwd": str(session.folder)}
    status["context_window"] = {
        **WINDOW["context_window"],
        "current_usage": {"input_tokens": 80_000},
    }
    subprocess.run(["git", "init", "-qb", "topic", home], check=True)
    for version in ("1", "2"):
        runner = PluginRunner(shutil.copytree(PLUGIN, home / version / PLUGIN.name), home)
        runner.send(session.event("SessionStart"), options={"warn_percent": "30"})
    shutil.rmtree(home / "1")

    def line(**env):
        return subprocess.run(
            [runner.python, "-I", "-S", runner.data / "statusline.py"],
            input=json.dumps(status).encode(),
            env={**runner.environment(home), **env},
            capture_output=True,
        ).stdout.decode()

    assert line(NO_COLOR="1") == (
        "Opus | ⎇ topic | [~~~~~~~~............] 40% 80k of 200k"
        " | 87k left before auto-compaction\n"
    )
    assert line(NO_COLOR="1", COLUMNS="40") == "Opus | [~~~~~~~~............] 40%\n"
    assert "\x1b[33m[~" in line()
    status["context_window"]["current_usage"] = None
    assert line(NO_COLOR="1") == "Opus | ⎇ topic\n"
