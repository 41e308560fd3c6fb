import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from hookkit.testing import payload

PNPM = "- [correction] no, use pnpm"
MISSING = "Exit code 127\nbash: tsc: command not found"
COMMIT = "git -c user.name=T -c user.email=t@example.com commit -q --allow-empty -m First"
AIOPS = """\
# CLAUDE.md inbox

Any introduction.

## 2026-03-01

- [command] `npx tsc` works here; `tsc --noEmit` failed first
- [correction] Nee, we gebruiken ddev!
- [repeated search] looked for `Cart` 7 times

My own note, caf\u00e9"""


def test_a_new_inbox(project, transcript):
    transcript.user("no, use pnpm")
    assert not project.stop(transcript)
    text = project.inbox.read_text()
    assert text.startswith("# CLAUDE.md inbox\n")
    assert text.endswith(f"\n## {time.strftime('%Y-%m-%d')}\n\n{PNPM}\n")
    assert [path.name for path in project.folder.rglob("*.md")] == [project.inbox.name]


def test_no_lesson_leaves_no_trace_in_the_project(project, transcript):
    transcript.user("Add a page")
    assert not project.stop(transcript)
    assert not list(project.folder.iterdir())


@pytest.mark.parametrize(
    "saved",
    [AIOPS.encode(), AIOPS.replace("\n", "\r\n").encode("utf-8-sig"), AIOPS.encode("cp1252")],
)
def test_an_aiops_inbox_is_kept_whole_and_not_repeated(project, transcript, saved):
    project.write({".claude/claude-md-inbox.md": saved})
    transcript.bash("tsc", MISSING)
    transcript.bash("npx tsc")
    for _ in range(3):
        transcript.bash("rg Cart")
    transcript.user("nee, we gebruiken ddev")
    transcript.user("no, use pnpm")
    project.stop(transcript)
    added = f"\n\n## {time.strftime('%Y-%m-%d')}\n\n{PNPM}\n".encode()
    newline = b"\r\n" if b"\r" in saved else b"\n"
    assert project.inbox.read_bytes() == saved + added.replace(b"\n", newline)


def test_a_deleted_entry_stays_deleted(project, transcript, new_transcript):
    transcript.user("no, use pnpm")
    project.stop(transcript)
    project.inbox.write_text("Mine\n")
    fork = new_transcript()
    shutil.copy(transcript.path, fork.path)
    fork.user("never edit the lockfile")
    project.stop(fork)
    assert project.entries == ["- [correction] never edit the lockfile"]


def test_a_lesson_may_span_turns(project, transcript):
    for command, output in [("tsc", MISSING), *[("rg Cart", "")] * 3, ("npx tsc", "")]:
        transcript.bash(command, output)
        project.stop(transcript)
    assert project.entries == [
        "- [repeated search] looked for `Cart` 3 times",
        "- [command] `npx tsc` works here; `tsc` failed first",
    ]
    assert project.inbox.read_text().count("## ") == 1


def test_each_project_has_its_own_lessons(new_project, new_transcript):
    for name, words in [("a", "no, use pnpm"), ("b", "no, use yarn"), ("c", "no, use pnpm")]:
        project, transcript = new_project(name), new_transcript()
        transcript.user(words)
        project.stop(transcript)
        assert project.entries == [f"- [correction] {words}"]


def test_twenty_sessions_stop_at_once(project, new_transcript):
    project.sh("git init -q")
    transcripts = [new_transcript() for _ in range(20)]
    for number, transcript in enumerate(transcripts):
        transcript.user("no, use pnpm")
        transcript.user(f"never edit table{number}")
    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(project.stop, transcripts))
    own = [f"- [correction] never edit table{number}" for number in range(20)]
    assert sorted(project.entries) == sorted([PNPM, *own])
    assert project.inbox.read_text().count("# CLAUDE.md inbox") == 1
    assert sum(map(bool, answers)) == 1


@pytest.mark.parametrize(
    ("files", "words", "is_new"),
    [
        ({"CLAUDE.md": "- Use `pnpm` for everything."}, "no, use pnpm", False),
        ({"AGENTS.md": "\ufeffUse pnpm, not npm.\r\n"}, "no, we use pnpm instead of npm", False),
        ({"CLAUDE.md": "@docs/a.md", "docs/a.md": "Use pnpm"}, "no, use pnpm", False),
        ({".claude/rules/a.md": "Never edit the lockfile."}, "don't edit the lockfile", False),
        ({"CLAUDE.md": "Use npm, not pnpm."}, "no, use pnpm, not npm", True),
        ({"CLAUDE.md": "Never use pnpm."}, "no, use pnpm", True),
    ],
)
def test_what_the_instructions_already_say(project, transcript, files, words, is_new):
    project.write(files)
    transcript.user(words)
    project.stop(transcript)
    assert bool(project.entries) is is_new


def test_a_command_that_the_instructions_hold(project, transcript):
    project.write({"CLAUDE.md": "Check types with `npx tsc`."})
    transcript.bash("tsc", MISSING)
    transcript.bash("npx tsc 2>&1 | tail")
    project.stop(transcript)
    assert not project.entries


def test_no_secret_or_control_code_is_stored(project, transcript):
    token, password = "ghp_" + "aB3dE6gH9" * 4, "plum" + "Tree-4471x"
    project.write({".env": f"DB_PASSWORD={password}\n"})
    transcript.bash(f"tsc {password}", MISSING)
    project.stop(transcript)
    stored = "".join(path.read_text() for path in project.runner.data.glob("cache/*"))
    transcript.bash("deploy", MISSING)
    transcript.bash(f"GH={token} ./deploy")
    transcript.user(f"no, use \x1b[31m{password}\n## heading")
    transcript.user(f"no, use {token[:9]}\u200b{token[9:]} instead")
    project.stop(transcript)
    assert len(project.entries) == 3
    stored += project.inbox.read_text()
    assert not [part for part in (token[9:], password, "\x1b", "\n## heading") if part in stored]


@pytest.mark.parametrize("folder", ["main", "main/pack[1]", "linked"])
def test_git_does_not_see_the_inbox(new_project, transcript, folder):
    new_project("main").sh(f"git init -q && {COMMIT} && git worktree add -q ../linked")
    project = new_project(folder)
    transcript.user("no, use pnpm")
    project.stop(transcript)
    assert project.entries == [PNPM]
    assert not project.sh("git status --porcelain")


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ("echo a > CLAUDE.md; ln -s ../CLAUDE.md $I", "is a link"),
        ("git init -q; touch $I; git add $I", "git rm --cached"),
        ("mkfifo $I", "not a regular file"),
        (r"printf '\377\376a\0' > $I", "not UTF-8"),
    ],
)
def test_an_unfit_inbox_is_named_once_and_nothing_is_lost(project, transcript, setup, cause):
    project.sh(f"mkdir .claude; I=.claude/claude-md-inbox.md; {setup}")
    transcript.user("no, use pnpm")
    assert cause in project.stop(transcript).to_user
    assert not project.stop(transcript)
    project.sh("rm -rf .git .claude")
    project.stop(transcript)
    assert project.entries == [PNPM]


@pytest.mark.parametrize(("option", "told"), [("2", [0, 1, 0]), ("0", [0, 0, 0])])
def test_the_reminder_comes_once_a_day(project, transcript, option, told):
    answers = []
    for tool in ("pnpm", "uv", "ruff"):
        transcript.user(f"no, use {tool}")
        answers.append(project.stop(transcript, options={"remind_at": option}))
    assert [bool(answer.to_user) for answer in answers] == told
    assert not any(answer.to_claude or answer.verdict for answer in answers)


def test_a_full_inbox_is_mentioned_in_a_session_without_lessons(project, transcript):
    project.write({".claude/claude-md-inbox.md": "- [correction] a\n" * 6})
    transcript.user("Add a page")
    assert "6 entries wait" in project.stop(transcript).to_user


@pytest.mark.parametrize(
    "state", ["{", '{"offset": "x", "calls": {"a": 1}, "failures": {"a": [1]}, "searches": 3}']
)
def test_damaged_state_costs_nothing(project, transcript, state):
    transcript.user("no, use pnpm")
    project.stop(transcript)
    for path in project.runner.data.glob("cache/*"):
        path.write_text(state)
    transcript.user("no, use uv")
    assert not project.stop(transcript)
    assert project.entries == [PNPM, "- [correction] no, use uv"]


def test_no_data_folder_a_c_locale_and_odd_entries(project, transcript):
    for message in (None, 3, {"content": [None, {"type": "tool_use", "input": 1, "id": []}]}):
        transcript.add({"type": "user", "message": message, "promptId": {}})
    transcript.user("нет, используй uv \ud83d")
    env = {"CLAUDE_PLUGIN_DATA": os.devnull, "LC_ALL": "C"}
    assert not project.stop(transcript, env=env)
    assert not project.stop(transcript, env=env)
    assert project.entries == ["- [correction] нет, используй uv"]


@pytest.mark.parametrize("path", [None, 7, "", "/", "a\0b"])
def test_a_payload_without_a_transcript(project, path):
    assert not project.runner.send(payload("Stop", project.folder, transcript_path=path))
