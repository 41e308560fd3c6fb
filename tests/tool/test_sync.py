import json

import pytest
from click.testing import CliRunner

from hookshelf.cli import main
from hookshelf.marketplace import bundled_root
from hookshelf.sync import apply

HOOKS = {"Stop": [{"hooks": [{"type": "command", "command": "${CLAUDE_PLUGIN_ROOT}/x"}]}]}
FILES = {
    ".claude-plugin/marketplace.json": json.dumps(
        {
            "name": "lab",
            "plugins": [
                {"name": "gone", "source": "./hooks/gone"},
                {"name": "former-name", "source": "./hooks/one"},
                {"name": "remote", "source": {"source": "github", "repo": "o/r"}},
            ],
        }
    ),
    "README.md": "## Hooks\n\n| old |\n\nKept.\n",
    "hooks/one/.claude-plugin/plugin.json": '{"name": "one", "description": "a | b"}',
    "hooks/one/hooks/hooks.json": json.dumps({"hooks": HOOKS}),
    "hooks/one/README.md": "## Manual install\n\n```json\n```\n\n## Test it\n\n```sh\nkept\n```\n",
    "hooks/one/scripts/one/main.py": (
        "if TYPE_CHECKING:\n    from hookkit.payloads import Stop\n"
        "def main():\n    from hookkit import files\n"
    ),
    "hooks/one/vendor/hookkit/unused.py": "",
}


@pytest.fixture
def root(tmp_path, monkeypatch):
    apply.write({tmp_path / name: text.encode() for name, text in FILES.items()})
    monkeypatch.chdir(tmp_path)
    return tmp_path


def sync(*arguments):
    return CliRunner().invoke(main, ["sync", *arguments])


def test_vendors_just_the_modules_that_run(root):
    assert sync().exit_code == 0
    vendored = {path.name for path in (root / "hooks/one/vendor/hookkit").iterdir()}
    assert vendored == {"__init__.py", "files.py", "system.py"}


def test_writes_the_catalog_and_the_readmes(root):
    sync()
    entries = json.loads((root / ".claude-plugin/marketplace.json").read_text())["plugins"]
    assert [entry["name"] for entry in entries] == ["one", "remote"]
    assert entries[0] == {"name": "one", "source": "./hooks/one", "description": "a | b"}
    row = "| [one](hooks/one) | a \\| b | `Stop` |\n"
    assert (root / "README.md").read_text().endswith(f"{row}\nKept.\n")
    readme = (root / "hooks/one/README.md").read_text()
    assert '"command": "/path/to/one/x"' in readme
    assert readme.endswith("```sh\nkept\n```\n")


def test_check_finds_drift_and_changes_nothing(root):
    sync()
    assert sync("--check").exit_code == 0
    copy = root / "hooks/one/vendor/hookkit/files.py"
    copy.write_text("edited")
    result = sync("--check")
    assert result.exit_code == 1
    assert "stale hooks/one/vendor/hookkit/files.py" in result.output
    assert copy.read_text() == "edited"


def test_the_table_of_events_is_kept_only_beside_hookkit(root):
    guide = root / "docs/writing-a-hook.md"
    apply.write({guide: b"## Events\n\n| old |\n"})
    sync()
    assert "| old |" in guide.read_text()
    (root / "src/hookkit").mkdir(parents=True)
    sync()
    assert "| `tool_name` | `deny`, `ask`, `tell_claude`, `tell_user` |" in guide.read_text()


def test_a_template_is_named_by_its_manifest(root):
    (root / "hooks/one").rename(root / "hooks/_template")
    assert "wrote hooks/_template/scripts/run.py" in sync("one").output


def test_a_misspelt_plugin_gets_the_near_name(root):
    assert "Did you mean one?" in sync("onee").output


def test_this_repository_is_in_sync(monkeypatch):
    monkeypatch.chdir(bundled_root())
    result = sync("--check")
    assert result.exit_code == 0, result.output
