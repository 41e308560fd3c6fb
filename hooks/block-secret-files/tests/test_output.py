"""Masking, and what keeps a mask from damaging a file."""

import subprocess

import pytest

from block_secret_files import main
from block_secret_files.main import handle
from hookkit.testing import payload, tool_call

KEY = "made-up-" + "api-7c41e6d0"
OTHER = "another-" + "value-19b3a85f"
TOKEN = "ghp" + "_" + "a1B2" * 9


@pytest.fixture
def shop(place):
    place.write(".env", f"API_KEY={KEY}\nPORT=3000\n")
    place.write("config.py", f"key = '{KEY}'\n")
    handle(payload("SessionStart", place.project))
    return place


def after(shop, response, command="true"):
    event = payload("PostToolUse", shop.project, tool_input={"command": command})
    return {**event, "tool_response": response}


def masked(shop, text, command="true"):
    reply = handle(after(shop, {"stdout": text}, command))
    return reply.output["stdout"] if reply else text


def test_the_shape_is_kept_and_a_picture_left_alone(shop):
    picture = {"type": "image", "data": f"/{TOKEN}/"}
    response = [{"type": "text", "text": f"a {KEY} b", "n": 1}, picture, None]
    assert handle(after(shop, response)).output == [
        {"type": "text", "text": "a [masked:API_KEY] b", "n": 1},
        picture,
        None,
    ]


@pytest.mark.parametrize(
    ("name", "line", "is_masked"),
    [
        ("config/database.yml", "production:\n  password: {}", True),
        ("app/local_settings.py", "SECRET_KEY = '{}'", True),
        ("../.config/acme/cli.toml", 'api_token = "{}"', True),
        ("../.acme/config", "password = {}", True),
        ("../.zshrc", "alias l=ls\nexport ACME_TOKEN={}", True),
        ("config/database.yml", "url: postgres://app:{}@db/app", True),
        ("../.bash_history", "open https://example.com/commit/{}", False),
        ("config/shared.yml", "password: {}", False),
        ("config/database.yml", "cache:\n  key: {}", False),
        ("config/database.yml", "host: {}", False),
        ("dist/settings.yml", "password: {}", False),
    ],
)
def test_credentials_in_settings_that_are_not_shared(place, name, line, is_masked):
    subprocess.run(["git", "init", "-q", place.project], check=True)
    place.write(".gitignore", "database.yml\nlocal_settings.py\ndist/\n")
    path = place.write(name, line.format(OTHER))
    handle(payload("SessionStart", place.project))
    assert (OTHER not in masked(place, f"connecting with {OTHER}")) is is_masked
    assert handle(tool_call("Read", place.project, file_path=str(path))) is None
    rewrite = tool_call("Write", place.project, file_path=str(path), content=masked(place, OTHER))
    assert bool(handle(rewrite)) is is_masked


def test_private_settings_are_masked_when_nothing_can_be_stored(place, monkeypatch):
    place.write("../.acme/config", f"password = {OTHER}")
    monkeypatch.setenv("CLAUDE_PLUGIN_DATA", str(place.write("file", "") / "data"))
    assert masked(place, OTHER) == "[masked:password]"


def test_claude_is_told_once(shop):
    notes = [handle(after(shop, KEY)).to_claude for _ in range(2)]
    assert "Never write a mask" in notes[0]
    assert not notes[1]


def test_source_code_passes_unchanged(shop):
    text = 'token = get_token()\nAPI_KEY = "abc123def456ghi789"\nprocess.env.PORT ?? 3000\n'
    assert handle(after(shop, {"stdout": text})) is None


@pytest.mark.parametrize(
    ("name", "command", "text"),
    [
        (".env.new", "true", "{}"),
        ("../.secrets", "true", "{}"),
        ("new/.env", "cd new && node a.js", "{}"),
        ("new/.env", "node --env-file=new/.env a.js", "{}"),
        ("new/.env", "grep -r TOKEN .", "./new/.env:1:TOKEN={}"),
        ("a b/.env", "grep -r TOKEN .", "./a b/.env:TOKEN={}"),
    ],
)
def test_a_file_made_a_moment_ago(shop, name, command, text):
    shop.write(name, f"TOKEN={OTHER}\n")
    assert masked(shop, text.format(OTHER), command) == text.format("[masked:TOKEN]")


@pytest.mark.parametrize(
    "text",
    [
        "--- a/old/.env\n+++ /dev/null\n@@ -1,2 +0,0 @@\n-PORT=1\n-TOKEN={}\n",
        "--- /dev/null\n+++ b/.npmrc\n@@ -0,0 +1 @@\n+TOKEN={}\n",
        "HEAD~2:.env.staging:3:TOKEN={}\n",
    ],
)
def test_a_value_that_only_history_holds(shop, text):
    assert masked(shop, text.format(OTHER)) == text.format("[masked:TOKEN]")


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("git log -p | grep TOKEN", "-TOKEN={}\n"),
        ("git log -p --graph", '| +++ b/.env\n| +export TOKEN="{}"\n'),
        ("git log -p --word-diff", "\n+++ b/.env\n@@ -1 +1 @@\n[-TOKEN={}-]{{+TOKEN=+}}\n"),
        ("git log -p --color", "\x1b[1m+++ b/.env\x1b[m\n\x1b[32m+\x1b[mTOKEN={}\x1b[m\n"),
    ],
)
def test_history_that_is_no_plain_patch(shop, command, text):
    assert masked(shop, text.format(OTHER), command) == text.format("[masked:TOKEN]")


def test_a_diff_of_a_template_or_of_code_stays(shop):
    text = "".join(
        f"+++ b/{name}\n@@ -0,0 +1 @@\n+TOKEN={OTHER}\n" for name in (".env.example", "a")
    )
    assert masked(shop, f"+++ b/.env\n+PORT=1\n{text}") == f"+++ b/.env\n+PORT=1\n{text}"


def test_a_key_in_the_environment(shop, monkeypatch):
    monkeypatch.setenv("DEPLOY_TOKEN", OTHER)
    assert masked(shop, f"DEPLOY_TOKEN={OTHER}") == "DEPLOY_TOKEN=[masked:DEPLOY_TOKEN]"


def test_output_that_could_not_be_checked_is_withheld(shop):
    event = after(shop, {"type": "text", "file": {"content": KEY, "numLines": 1}})
    reply = main.on_failure(event, "It failed.")
    assert reply.output["type"] == "text"
    assert reply.output["file"]["content"].startswith("[withheld")


@pytest.mark.parametrize(
    ("tool", "text", "held"),
    [
        ("Bash", f"Exit code 1\n{KEY}", True),
        ("Bash", f"Exit code 1\n{TOKEN}", True),
        ("mcp__db__query", f"cannot log in with {KEY}", True),
        ("Bash", "Exit code 1\nmysql://test:pw123@localhost PORT=3000", False),
    ],
)
def test_which_failures_end_the_turn(shop, tool, text, held):
    call = {"tool_name": tool, "tool_input": {}, "tool_response": text}
    reply = handle(payload("PostToolBatch", shop.project, tool_calls=[call]))
    assert bool(reply) is held
    assert KEY not in repr(reply)
    assert bool(handle(payload("PreCompact", shop.project))) is held


def test_a_monitor_line_with_a_value_is_dropped(shop):
    def send(line):
        prompt = f"<task-notification><event>{line}</event></task-notification>"
        return handle(payload("UserPromptSubmit", shop.project, prompt=prompt))

    assert "API_KEY" in send(f"cannot log in with {KEY}").reason
    assert send("cannot log in") is None


MASK = "[masked:API_KEY]"


@pytest.mark.parametrize(
    ("tool", "given", "refused"),
    [
        ("Write", {"file_path": "config.py", "content": MASK}, True),
        ("Write", {"file_path": "moved.py", "content": MASK}, True),
        ("Write", {"file_path": "moved.py", "content": "[masked:jwt]"}, True),
        ("Edit", {"file_path": "config.py", "old_string": "key", "new_string": MASK}, True),
        ("mcp__files__write_file", {"path": "config.py", "content": MASK}, True),
        ("Bash", {"command": f"sed -i 's/key.*/key = \"{MASK}\"/' config.py"}, True),
        ("Bash", {"command": f"echo '{MASK}' | tee config.py"}, True),
        ("Bash", {"command": f"python3 -c \"open('config.py', 'w').write('{MASK}')\""}, True),
        ("Write", {"file_path": "report.md", "content": f"It printed {MASK}"}, False),
        ("Write", {"file_path": "app.py", "content": "[masked:something-else]"}, False),
        ("Bash", {"command": f"grep -F '{MASK}' config.py"}, False),
        ("Bash", {"command": f"git commit -m 'Drop {MASK} from config.py'"}, False),
    ],
)
def test_writing_a_mask(shop, tool, given, refused):
    assert bool(handle(tool_call(tool, shop.project, **given))) is refused
