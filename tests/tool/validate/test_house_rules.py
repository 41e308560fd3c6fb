import shutil

import pytest

from hookshelf.marketplace import Marketplace, bundled_root
from hookshelf.sync import apply
from hookshelf.validate import check_plugin

README = "hooks/sample-guard/README.md"


def places(shelf):
    return {(f.where.file.relative_to(shelf.root).as_posix(), f.rule) for f in shelf.findings()}


@pytest.fixture
def with_templates(shelf):
    for kind in ("hooks", "monitors"):
        template = f"{kind}/_template"
        caches = shutil.ignore_patterns("__pycache__")
        shutil.copytree(bundled_root() / template, shelf.root / template, ignore=caches)
    for template in Marketplace(shelf.root).templates():
        apply.write(apply.plugin_changes(template))
    return shelf


def test_a_copied_template_lists_what_is_left(with_templates):
    shelf = with_templates
    assert not shelf.findings()
    shutil.copytree(shelf.root / "hooks/_template", shelf.root / "hooks/mine")
    assert {rule for _, rule in places(shelf)} == {"placeholder", "catalog", "readme"}
    assert ("hooks/mine/scripts/my_new_hook", "placeholder") in places(shelf)


def test_a_vendored_copy_must_be_whole_and_true(with_templates):
    shelf = with_templates
    vendor = "hooks/_template/vendor/hookkit"
    shelf.write(f"{vendor}/run.py", shelf.read(f"{vendor}/run.py") + "# Edited.\n")
    (shelf.root / vendor / "deadline.py").unlink()
    assert places(shelf) == {(f"{vendor}/run.py", "vendor"), (f"{vendor}/run.py", "import")}


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        (README, "## Disable", "## Other"),
        (README, '"Bash"', '"Edit"'),
        ("README.md", "| [it](hooks/sample-guard) |", ""),
        ("README.md", "guard) | A sample. |", "guard) | A sample. | `Stop` |"),
        ("README.md", "| [it](hooks/s", "| [gone](hooks/gone) |\n| [it](hooks/s"),
    ],
)
def test_readmes_agree_with_the_plugin(shelf, file, old, new):
    shelf.replace(file, old, new)
    assert places(shelf) == {(file, "readme")}


def test_other_marketplaces_are_spared_them(shelf):
    (shelf.root / README).unlink()
    shelf.replace("hooks/sample-guard/scripts/sample_guard.py", "-> int", "-> int | None")
    assert {rule for _, rule in places(shelf)} == {"readme", "python-version"}
    assert not check_plugin(shelf.root / "hooks/sample-guard")
    shelf.set(".claude-plugin/marketplace.json", "/name", "another")
    assert not shelf.findings()
