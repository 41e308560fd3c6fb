import json

import pytest
from click.testing import CliRunner

from hookshelf.cli import main
from hookshelf.marketplace import CATALOG, MANIFEST
from hookshelf.sync import apply

pytestmark = pytest.mark.host


@pytest.mark.parametrize(
    ("name", "extra", "strict", "levels", "status"),
    [
        ("claude-md-maintainer", {}, True, set(), 0),
        ("claude-md-maintainer", {"keywords": 1}, False, {"error"}, 1),
        ("claude-other", {}, False, {"error"}, 1),
        ("fine", {"unheardOf": 1}, False, {"warning"}, 0),
        ("fine", {"unheardOf": 1}, True, {"warning"}, 1),
    ],
)
def test_only_one_message_is_excused(tmp_path, monkeypatch, name, extra, strict, levels, status):
    about = {"description": "A test.", "version": "1.0.0"}
    entries = [{"name": name, "source": f"./hooks/{name}"}]
    files = {
        CATALOG: {"name": "lab", "owner": {"name": "Lab"}, "plugins": entries, **about},
        f"hooks/{name}/{MANIFEST}": {"name": name, "author": {"name": "Lab"}, **about, **extra},
    }
    apply.write({tmp_path / path: json.dumps(value).encode() for path, value in files.items()})
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, ["host-validate", "--format=json", *["--strict"] * strict])
    findings = json.loads(result.output)["findings"]
    assert {finding["level"] for finding in findings} == levels
    assert {finding["file"] for finding in findings} <= set(files)
    assert result.exit_code == status
