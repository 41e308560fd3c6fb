"""scripts/*.sh, in a second checkout whose .venv is a link to this one's."""

import runpy
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.skipif(not (ROOT / ".venv/bin").is_dir(), reason="needs the scripts' own .venv")
def test_runs_its_own_checkout_and_nothing_in_the_working_folder(tmp_path):
    copy = tmp_path / "other checkout"
    shutil.copytree(ROOT / "scripts", copy / "scripts")
    shutil.copy(ROOT / "pyproject.toml", copy)
    (copy / ".venv").symlink_to(ROOT / ".venv")
    (copy / "src/hookshelf").mkdir(parents=True)
    (copy / "src/hookshelf/__init__.py").touch()
    (copy / "src/hookshelf/__main__.py").write_text("import click, sys; print(sys.argv[1:])")
    (tmp_path / "click.py").write_text("raise SystemExit('planted')")

    done = subprocess.run(
        [copy / "scripts/hookshelf.sh", "a b", "*"], cwd=tmp_path, capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("['a b', '*']\n", "")


@pytest.mark.parametrize(
    ("line", "fetched"),
    [
        ("hookshelf demo", True),
        ("pytest -q", True),
        ("hookshelf demo --help", False),
        ("hookshelf try x --claude=/bin/claude", False),
        ("hookshelf sync", False),
        ("lint", False),
    ],
)
def test_claude_code_is_fetched_only_where_needed(line, fetched):
    module, *arguments = line.split()
    extras_for = runpy.run_path(str(ROOT / "scripts/launch.py"))["extras_for"]
    assert ("host" in extras_for(module, arguments)) is fetched
