import shutil
import sys

import pytest

from hookshelf.marketplace import CATALOG, MANIFEST

ONE = f"hooks/one/{MANIFEST}"
CODE = {"hooks/one/scripts/hook.py": "print('changed')\n"}
NEW_KIT = "import os, sys\n"


def manifest(name, version, **more):
    return {f"hooks/{name}/{MANIFEST}": {"name": name, "version": version, **more}}


def listed(*folders, **more):
    entries = [{"name": folder.split("/")[1], "source": f"./{folder}"} for folder in folders]
    return {
        CATALOG: {"name": "lab", "plugins": entries, **more},
        "README.md": "".join(f"| [x]({folder}) | Like [one](hooks/one). |\n" for folder in folders),
    }


def new_hookkit(*bumped):
    files = {"src/hookkit/__init__.py": NEW_KIT}
    for name in ("one", "two", "_template"):
        files[f"hooks/{name}/vendor/hookkit/__init__.py"] = NEW_KIT
        files |= manifest(name, "1.9.1") if name in bumped else {}
    return files


def rules(branch, base="main"):
    status, findings = branch.check("pr-policy", base)
    assert status == any(finding["level"] == "error" for finding in findings)
    return {finding["rule"] for finding in findings}


THREE = {**manifest("three", "1.0.0"), "hooks/three/tests/test_three.py": "def test(): ...\n"}
THREE_LISTED = THREE | listed("hooks/one", "hooks/two", "hooks/three")
CASES = {
    "nothing": ({}, []),
    "docs": ({"docs/a.md": "Text.", "hooks/README.md": "Text.", "hooks/one/README.md": "A"}, []),
    "a test": ({"hooks/one/tests/test_more.py": "x = 1", "hooks/one/demo.json": {}}, []),
    "a description": (manifest("one", "1.9.0", description="Better."), []),
    "an option": (manifest("one", "1.9.0", userConfig={}), ["version-not-raised"]),
    "code": (CODE, ["version-not-raised"]),
    "deleted code": ({"hooks/one/scripts/hook.py": None}, ["version-not-raised"]),
    "a skill": ({"hooks/one/skills/s/SKILL.md": "Do it."}, ["version-not-raised"]),
    "code, raised": (CODE | manifest("one", "1.10.0"), []),
    "code, next prerelease": (CODE | manifest("one", "2.0.0-rc.1"), []),
    "code, own prerelease": (CODE | manifest("one", "1.9.0-rc.1"), ["version-not-raised"]),
    "code, build label": (CODE | manifest("one", "1.9.0+2"), ["version-not-raised"]),
    "code, broken manifest": (CODE | {ONE: "{"}, ["version-not-raised"]),
    "lowered": (manifest("one", "1.8.0"), ["version-lowered"]),
    "two plugins": ({"hooks/one/README.md": "A", "hooks/two/README.md": "B"}, ["one-plugin"]),
    "a template": ({"hooks/_template/scripts/hook.py": "x = 1", "docs/a.md": "A"}, []),
    "a template and a plugin": (
        {"hooks/_template/README.md": "A", "hooks/one/README.md": "B"},
        ["template-alone"],
    ),
    "new": (THREE_LISTED, []),
    "new, unlisted": (THREE, ["not-in-catalog", "not-in-readme"]),
    "new, only mentioned": (THREE_LISTED | {"README.md": "See three."}, ["not-in-readme"]),
    "new, empty test": (THREE_LISTED | {"hooks/three/tests/test_three.py": ""}, ["no-tests"]),
    "hookkit": (new_hookkit("one", "two", "_template"), []),
    "hookkit and its first user": (new_hookkit("one", "two") | CODE, []),
    "hookkit, a version forgotten": (new_hookkit("one"), ["version-not-raised"]),
    "hookkit, with a stowaway": (
        new_hookkit("one", "two") | CODE | {"hooks/two/vendor/hookkit/extra.py": "x = 1"},
        ["one-plugin"],
    ),
    "versions with no hookkit change": (
        manifest("one", "2.0.0") | manifest("two", "2.0.0"),
        ["one-plugin"],
    ),
}


@pytest.mark.parametrize(("files", "expected"), CASES.values(), ids=CASES)
def test_rules(branch, files, expected):
    branch.commit(files)
    assert rules(branch) == set(expected)


def test_a_removed_plugin_is_gone_everywhere(branch):
    shutil.rmtree("hooks/one")
    branch.commit()
    assert rules(branch) == {"still-in-catalog", "still-in-readme", "not-in-renames"}
    branch.commit(listed("hooks/two", renames={"one": None}))
    assert rules(branch) == set()


def test_a_rename_is_one_plugin(branch):
    branch.git("mv", "hooks/one", "hooks/uno")
    branch.commit(manifest("uno", "1.9.0") | listed("hooks/uno", "hooks/two"))
    assert rules(branch) == {"not-in-renames"}
    branch.commit(listed("hooks/uno", "hooks/two", renames={"one": "uno"}))
    assert rules(branch) == set()


def test_a_replacement_is_two_plugins(branch):
    shutil.rmtree("hooks/one")
    branch.commit(THREE | listed("hooks/two", "hooks/three", renames={"one": None}))
    assert rules(branch) == {"one-plugin"}


def test_a_file_moved_between_plugins_touches_both(branch):
    branch.git("mv", "hooks/one/tests/test_it.py", "hooks/two/tests/test_other.py")
    branch.commit()
    assert rules(branch) == {"one-plugin"}


def test_the_base_has_moved_on(branch):
    branch.commit(CODE | manifest("one", "1.9.1"))
    branch.git("checkout", "main")
    branch.commit({"hooks/two/scripts/hook.py": "x = 1"})
    branch.git("checkout", "topic")
    assert rules(branch) == set()
    branch.git("checkout", "main")
    branch.commit(manifest("one", "1.9.1"))
    branch.git("checkout", "topic")
    (finding,) = branch.check("pr-policy")[1]
    assert (finding["file"], finding["line"]) == (ONE, 3)
    assert "1.9.2" in finding["fix"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such names")
def test_odd_file_names(branch):
    branch.commit({'hooks/one/scripts/é "a"\n\t.py': "x = 1", "hooks/two/tests/*\n.py": "x = 2"})
    assert rules(branch) == {"one-plugin", "version-not-raised"}


def test_a_marketplace_below_the_top_of_the_repository(branch, monkeypatch):
    (branch.root / "market").mkdir()
    branch.git("mv", "hooks", ".claude-plugin", "README.md", "market")
    branch.rebase_on({})
    branch.commit({"market/hooks/one/scripts/hook.py": "x = 1"})
    monkeypatch.chdir("market")
    assert rules(branch) == {"version-not-raised"}


def test_uncommitted_work_is_named(branch):
    branch.write(CODE)
    assert rules(branch) == {"uncommitted"}


def test_a_missing_base(branch):
    result = branch.run("pr-policy")
    assert result.exit_code == 1
    assert "'origin/main' is not in this clone" in result.output


def test_a_shallow_clone(branch, tmp_path, monkeypatch):
    branch.commit(CODE)
    branch.git("clone", "--depth=1", "--no-single-branch", branch.root.as_uri(), "../shallow")
    monkeypatch.chdir(tmp_path / "shallow")
    assert "git fetch --unshallow" in branch.run("pr-policy").output
    branch.git("-C", "../shallow", "fetch", "--unshallow")
    assert rules(branch, "origin/main") == {"version-not-raised"}
