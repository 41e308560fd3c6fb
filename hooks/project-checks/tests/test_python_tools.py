import os
from concurrent.futures import ThreadPoolExecutor

import pytest


@pytest.mark.parametrize("name", ["a.py", "-x.py", "a b;c.py", "[id]/$(é).py"])
def test_a_new_file_is_formatted_and_shown(ruff, name):
    assert ruff.write(name, "x=1\ny = 2\n").to_claude.endswith("now read:\n1\tx = 1")
    assert ruff.text(name) == "x = 1\ny = 2\n"


def test_an_untidy_file_changes_only_where_claude_did(ruff):
    ruff.put("a.py", "a=1\nb=2\nc=3\n")
    ruff.edit("a.py", "b=2", "b=[ 2,3 ]")
    assert ruff.text("a.py") == "a=1\nb = [2, 3]\nc=3\n"
    ruff.put(".claude/project-checks.json", {"wholeFile": True})
    ruff.edit("a.py", "c=3", "c=4")
    assert ruff.text("a.py") == "a = 1\nb = [2, 3]\nc = 4\n"


def test_a_tidy_file_stays_tidy_beyond_the_edit(ruff):
    ruff.put("a.py", "x = max(\n    1,\n    2,\n)\n")
    ruff.edit("a.py", "    2,\n", "    2\n")
    assert ruff.text("a.py") == "x = max(1, 2)\n"


def test_a_line_never_moves_into_another_block(ruff):
    ruff.put("a.py", "if True:\n  if False:\n    a=1\n  b=1\n")
    ruff.edit("a.py", "b=1", "b=2")
    assert ruff.text("a.py") == "if True:\n  if False:\n    a=1\n  b = 2\n"


def test_the_mark_the_endings_the_mode_and_the_links_stay(ruff):
    real = ruff.put("real.py", "\ufeffa=1\r\nb=2\r\nc=3\n")
    real.chmod(0o751)
    (ruff.root / "link.py").symlink_to(real)
    os.link(real, ruff.root / "hard.py")
    ruff.edit("link.py", "b=2", "b=5;d=6")
    assert ruff.text("hard.py") == "\ufeffa=1\r\nb = 5\r\nd = 6\r\nc=3\n"
    assert (ruff.root / "link.py").is_symlink()
    assert real.stat().st_mode & 0o777 == 0o751


@pytest.mark.parametrize("settings", [{}, {"command": "ruff format {file}"}])
@pytest.mark.parametrize("written", ["x=1\n", "x = 1\n"])
def test_only_a_new_file_takes_the_formatters_line_endings(ruff, settings, written):
    ruff.put("ruff.toml", '[format]\nline-ending = "cr-lf"\n')
    ruff.put(".claude/project-checks.json", settings)
    ruff.write("new.py", written)
    ruff.put("old.py", "y = 2\n")
    ruff.edit("old.py", "y = 2\n", written)
    assert (ruff.text("new.py"), ruff.text("old.py")) == ("x = 1\r\n", "x = 1\n")


@pytest.mark.parametrize("name", ["gen/a.py", "vendor/a.py", "out/a.py"])
def test_excluded_vendored_and_ignored_files_are_left(ruff, name):
    ruff.put(".gitignore", "out\n")
    assert not ruff.write(name, "x=y\n")
    assert ruff.text(name) == "x=y\n"


def test_a_file_that_only_the_formatter_excludes_is_linted(ruff):
    ruff.put("ruff.toml", '[format]\nexclude = ["raw/*"]\n')
    assert "F821" in ruff.write("raw/a.py", "x=y\n").to_claude
    assert ruff.text("raw/a.py") == "x=y\n"


def test_a_fixer_that_fails_still_tells_of_an_unused_import(ruff):
    ruff.put(".claude/project-checks.json", {"command": "ruff check --fix {file}"})
    ruff.put("a.py", "x = old\n")
    assert not ruff.edit("a.py", "x", "import os\nx")
    assert "1: unused import: import os" in ruff.send("Stop").to_claude


def test_only_new_findings_arrive(ruff):
    ruff.put("a.py", "a = old\nb = 1\n")
    told = ruff.edit("a.py", "a = old\n", "z = old\na = old\n").to_claude
    assert told.splitlines()[1:] == ["1: F821 Undefined name `old`"]
    assert not ruff.edit("a.py", "a = old", "aa = old")


def test_a_finding_far_from_the_edit_is_new_too(ruff):
    ruff.put("a.py", "import os\nimport sys\n\nprint(os, sys)\n")
    assert "3: F821" in ruff.edit("a.py", "import os\n", "").to_claude


def test_a_syntax_error_does_not_make_old_findings_new(ruff):
    ruff.put("a.py", "a = old\nb = 1\nc = 1\n")
    assert "syntax" in ruff.edit("a.py", "b = 1\nc = 1", "b=2\nc = (").to_claude
    assert "F821" not in ruff.edit("a.py", "c = (", "c = 2").to_claude
    assert ruff.text("a.py") == "a = old\nb = 2\nc = 2\n"


def test_an_import_waits_for_its_use_until_claude_stops(ruff):
    ruff.put("a.py", "import re\n\nx = 1\n")
    assert not ruff.edit("a.py", "import re\n", "import os\nimport re\nimport sys\n")
    assert not ruff.edit("a.py", "x = 1", "x = os.sep")
    [finding] = ruff.send("Stop").to_claude.splitlines()[1:]
    assert "`sys`" in finding
    assert not ruff.send("Stop")


def test_parallel_edits_are_all_remembered(ruff):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda n: ruff.write(f"f{n}.py", "import os\n"), range(6)))
    assert ruff.send("Stop").to_claude.count("F401") == 6


def test_quotes_are_masked_and_capped(ruff):
    token = "ghp_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6"
    told = ruff.write("a.py", f"key='{token}'\n" + "x=nowhere\n" * 500).to_claude
    assert "1\tkey = " in told
    assert token not in told
    assert len(told) < 2000


def test_a_broken_tool_config_goes_to_the_user(ruff):
    ruff.put("ruff.toml", "nonsense = 1\n")
    answer = ruff.write("a.py", "x=1\n")
    assert "nonsense" in answer.to_user
    assert not answer.to_claude
    assert not ruff.write("b.py", "x=1\n")


@pytest.mark.parametrize(
    ("command", "ends_in", "expected"),
    [
        ("sed -i s/b=2/b=3/ sub/a.py", ".", "a=1\nb = 3\n"),
        ("cd sub && echo c=3 >> a.py", "sub", "a=1\nb=2\nc = 3\n"),
        ("tee sub/a.py <<'E'\na=1\nb=4\nE", ".", "a=1\nb = 4\n"),
        ("sed s/b=2/b=3/ sub/a.py > t && mv -f t sub/a.py", ".", "a=1\nb = 3\n"),
        ("cat sub/a.py > /dev/null", ".", "a=1\nb=2\n"),
    ],
)
def test_shell_edits_are_held_against_git(ruff, command, ends_in, expected):
    ruff.put("sub/a.py", "a=1\nb=2\n")
    ruff.sh("git add sub")
    ruff.bash(command, ends_in)
    assert ruff.text("sub/a.py") == expected


def test_an_untracked_file_is_new_only_if_the_command_wrote_all_of_it(ruff):
    ruff.put("mine.py", "a=1\nb=old\n")
    assert "F821" not in ruff.bash("sed -i s/1/2/ mine.py; echo c=3 > new.py").to_claude
    assert (ruff.text("mine.py"), ruff.text("new.py")) == ("a=2\nb=old\n", "c = 3\n")


def test_black(project):
    project.install("black")
    project.put("pyproject.toml", "[tool.black]\nextend-exclude = '''\n^/(gen\n|old)/\n'''\n")
    assert not project.write("gen/a.py", "x=1\n")
    project.write("-x.py", "x='a'\n")
    assert project.text("-x.py") == 'x = "a"\n'
    assert "parse" in project.edit("-x.py", '"a"', "(").to_claude.lower()


def test_without_the_earlier_text_the_replacement_tells_what_changed(ruff):
    call = {"file_path": str(ruff.put("a.py", "a=1\nb=3\n")), "old_string": "2", "new_string": "3"}
    ruff.send("PostToolUse", tool_name="Edit", tool_input=call, tool_response={})
    assert ruff.text("a.py") == "a=1\nb = 3\n"
