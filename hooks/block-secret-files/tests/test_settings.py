import subprocess

import pytest

from block_secret_files.main import handle
from hookkit.testing import payload, tool_call

SETTINGS = ".claude/block-secret-files.json"
VALUE = "made-up-" + "7c41e6d0a85f"


def refuses(place, name):
    """Whether it is refused, which must not depend on the tool."""
    path = str(place.write(name, f"token = {VALUE}\n"))
    calls = [
        tool_call("Read", place.project, file_path=path),
        tool_call("Bash", place.project, command=f"cat {name}"),
        tool_call("Grep", place.project, pattern=".", path=path, output_mode="content"),
    ]
    [answer] = {bool(handle(call)) for call in calls}
    return answer


@pytest.mark.parametrize(
    ("pattern", "name", "listed"),
    [
        ("*.vault", "a/b.VAULT", True),
        ("private/", "a/private/b.txt", True),
        ("/top.txt", "a/top.txt", False),
        ("./top.txt", "top.txt", True),
        ("config/**/prod.yml", "config/a/b/prod.yml", True),
        ("config/*.yml", "config/a/b.yml", False),
        ("~/work.txt", "../work.txt", True),
    ],
)
def test_patterns(place, pattern, name, listed):
    place.write(SETTINGS, f'{{"patterns": ["{pattern}"]}}')
    assert refuses(place, name) is listed


def test_each_folder_up_to_the_repository_adds_patterns(place, monkeypatch):
    place.write(".git/HEAD", "")
    place.write(SETTINGS, '{"patterns": ["web/a.txt", "/b.txt"]}')
    place.project /= "web"
    place.write(SETTINGS, '{"patterns": ["/c.txt", "!a.txt"]}')
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(place.project))
    monkeypatch.setenv("CLAUDE_PLUGIN_OPTION_ALLOWED_PATHS", ".env.test")
    names = ["a.txt", "b.txt", "../b.txt", "c.txt", "../c.txt", "../.env.test"]
    assert [name for name in names if refuses(place, name)] == ["a.txt", "../b.txt", "c.txt"]


def test_a_listed_file_is_masked_too(place):
    place.write(SETTINGS, '{"patterns": ["*.vault"]}')
    place.write("a/b.vault", f"TOKEN={VALUE}\n")
    reply = handle(payload("PostToolUse", place.project, tool_response=VALUE))
    assert reply.output == "[masked:TOKEN]"


def test_a_project_cannot_exempt_and_the_user_can(place, monkeypatch):
    place.write(SETTINGS, '{"patterns": ["!.env.test"], "allowed_paths": [".env.test"]}')
    assert refuses(place, ".env.test")
    monkeypatch.setenv("CLAUDE_PLUGIN_OPTION_ALLOWED_PATHS", "fixtures/,.env.test")
    assert not refuses(place, ".env.test")
    assert handle(payload("PostToolUse", place.project, tool_response=VALUE)) is None
    assert refuses(place, ".env")


def test_ignore_files_count_only_on_request(place, monkeypatch):
    place.write(".cursorignore", "\ufeffdist/\r\n# note\r\n*.log\r\n!keep.log\r\n")
    assert not refuses(place, "dist/a.js")
    monkeypatch.setenv("CLAUDE_PLUGIN_OPTION_USE_IGNORE_FILES", "true")
    assert [refuses(place, name) for name in ("dist/a.js", "a.log", "keep.log")] == [1, 1, 0]


@pytest.mark.parametrize(
    "text",
    [
        '{"patterns": ["*.vault",]}',
        '{"patterns": "*.vault"}',
        '{"Patterns": ["*.vault"]}',
        "{patterns: [*.vault]}",
        "{\u201cpatterns\u201d: [\u201c*.vault\u201d]}",
        '/* it\'s ours */ {"patterns": ["*.vault"]}',
    ],
)
def test_a_broken_file_is_named_and_still_guards(place, text):
    place.write(SETTINGS, text)
    assert refuses(place, "a.vault")
    assert not refuses(place, "ours")
    start = payload("SessionStart", place.project)
    assert f"{SETTINGS}:1: " in handle(start).to_user
    [launcher] = place.runner.command_lines(tool_call("Read", place.project))
    line = [*launcher, "check-config", place.project]
    done = subprocess.run(line, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout.count(f"{SETTINGS}:1: ")) == (1, 1)
