import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from hookkit.events import EVENTS
from hookshelf.cli import main
from hookshelf.marketplace import CATALOG, bundled_root
from hookshelf.sync import apply

README = """\
# lab

## Hooks

| Plugin | What it does | Events |
|---|---|---|

## Monitors

| Plugin | What it does |
|---|---|
"""
ODD_NAMES = ["json", "import", "2fa-guard", "x" * 48]


def hookshelf(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def make_marketplace(root, entries=(), readme=README):
    catalog = {"name": "lab", "owner": {"name": "Lab"}, "plugins": list(entries)}
    apply.write({root / CATALOG: json.dumps(catalog).encode(), root / "README.md": readme.encode()})
    return root


def snapshot(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def python(root, *arguments):
    source = [bundled_root() / "src", *root.glob("*/*/scripts")]
    env = {
        **os.environ,
        "PYTHONPATH": str(source[0]),
        "MYPYPATH": os.pathsep.join(map(str, source)),
    }
    done = subprocess.run(
        [sys.executable, "-m", *arguments], cwd=root, env=env, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.chdir(make_marketplace(tmp_path))
    return tmp_path


def test_every_kind_of_plugin_passes_the_checks_as_it_stands(root):
    wanted = [("hook", f"on-{event.lower()}", "--event", event) for event in EVENTS]
    wanted += [("hook", name) for name in ODD_NAMES]
    wanted += [("monitor", "status-watch"), ("monitor", "9" * 48)]
    for arguments in wanted:
        assert hookshelf("new", *arguments).exit_code == 0
    for content in snapshot(root).values():
        assert not [mark for mark in (b"TODO", b"my-new", b"my_new") if mark in content]
    assert hookshelf("sync", "--check").output == ""
    validated = hookshelf("validate", "--strict")
    assert validated.exit_code == 0, validated.output
    (root / "pyproject.toml").write_bytes((bundled_root() / "pyproject.toml").read_bytes())
    python(root, "ruff", "check", ".", "--config", "lint.isort.known-first-party = ['hookkit']")
    python(root, "ruff", "format", "--check", ".")
    python(root, "mypy", *(str(main.parent) for main in root.glob("*/*/scripts/*/main.py")))
    (root / "pyproject.toml").unlink()
    assert "failed" not in python(root, "pytest", "-q")


def test_prints_how_to_install(root):
    output = hookshelf("new", "hook", "lock-guard").output
    assert "/plugin install lock-guard@lab" in output
    (group,) = json.loads(output[output.index("{") :])["hooks"]["PreToolUse"]
    assert os.path.samefile(group["hooks"][0]["args"][-1], root / "hooks/lock-guard/scripts/run.py")


def test_another_authors_entries_and_table_are_kept(root):
    entries = [{"name": "z", "source": "./hooks/z"}, {"name": "a", "source": "./elsewhere/a"}]
    readme = "## Hooks\r\n\r\n| Name |\r\n|---|\r\n| z |\r\n"
    make_marketplace(root, entries, readme)
    hookshelf("new", "hook", "mine", "--description", "Does\nmy  thing.")
    listed = json.loads((root / CATALOG).read_bytes())["plugins"]
    assert [entry for entry in listed if entry["name"] != "mine"] == entries
    assert {"name": "mine", "source": "./hooks/mine", "description": "Does my thing."} in listed
    assert (root / "README.md").read_bytes() == readme.encode()
    assert "python3 -m pytest hooks/mine" in (root / "hooks/mine/README.md").read_text()
    manifest = json.loads((root / "hooks/mine/.claude-plugin/plugin.json").read_bytes())
    assert manifest["author"] == {"name": "Lab"}


def test_a_row_joins_an_unsorted_table_at_the_end_of_the_file(root):
    make_marketplace(root, readme=f"{README}| [a](a) | A. |\n| [z](z) | Z. |\n| [b](b) | B. |")
    hookshelf("new", "monitor", "m", "--description", "M.")
    rows = (root / "README.md").read_text().splitlines()[-4:]
    assert rows == [
        "| [a](a) | A. |",
        "| [m](monitors/m) | M. |",
        "| [z](z) | Z. |",
        "| [b](b) | B. |",
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["Lock_Guard"], "such as lock-guard"),
        (["../up"], "such as up"),
        (["x" * 49], "up to 48"),
        (["claude-helper"], "reserves"),
        (["official-anthropic-tool"], "reserves"),
        (["cc-plugin-x"], "reserves"),
        (["my-new-hook"], "taken by a template"),
        (["remote"], "taken by an entry"),
        (["watcher"], "taken by monitors/watcher"),
        (["fine", "--event", "pretooluse"], "Did you mean PreToolUse?"),
    ],
)
def test_a_refusal_changes_nothing(root, arguments, message):
    make_marketplace(root, [{"name": "remote", "source": {"source": "github", "repo": "o/r"}}])
    (root / "monitors/watcher").mkdir(parents=True)
    (root / "monitors/watcher/notes.txt").touch()
    before = snapshot(root)
    result = hookshelf("new", "hook", *arguments)
    assert result.exit_code == 1
    assert message in result.output
    assert snapshot(root) == before


def test_a_failure_half_way_leaves_no_plugin(root):
    (root / "README.md").write_bytes(b"\xff")
    before = snapshot(root)
    assert "was not made" in hookshelf("new", "hook", "mine").output
    assert snapshot(root) == before


def test_the_caches_of_an_abandoned_branch_take_no_name(root):
    apply.write({root / "hooks/mine/scripts/mine/__pycache__/main.cpython-311.pyc": b""})
    assert hookshelf("new", "hook", "mine").exit_code == 0
