"""The project's own `command`, and tools that misbehave."""

import pytest

SPACES = "open(path, 'w').write(text.replace(' = ', '=').replace('=', ' = '))"
FINDS = """
found = [f'{path}:{n}: bad word in {w}' for n, w in enumerate(text.split(), 1) if 'bad' in w]
print(*found, f'{len(found)} found', sep='\\n', file=sys.%s)
sys.exit(bool(found))
"""


@pytest.mark.parametrize(("name", "word"), [("d/a b;c.x", "d/a b;c.x"), ("-x.py", "./-x.py")])
def test_the_file_is_one_word_relative_to_the_root(project, name, word):
    project.command("open('got', 'w').write(repr(sys.argv[1:]))")
    project.write(name, "a\n")
    assert project.text("got") == repr([word])


@pytest.mark.parametrize("ending", ["", "; sys.exit(open(path).read() != text)"])
def test_a_command_is_held_to_claudes_lines(project, ending):
    project.command(SPACES + ending)
    project.put("a.x", "a=1\r\nb=2\r\n")
    project.edit("a.x", "b=2", "b=3")
    assert project.text("a.x") == "a=1\r\nb = 3\r\n"
    assert [path.name for path in project.root.glob("*.x")] == ["a.x"]


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_new_findings_arrive_from_either_stream(project, stream):
    project.command(FINDS % stream)
    project.put("a.x", "bad-old\ngood\n")
    assert not project.edit("a.x", "bad-old", "fine\nbad-old")
    told = project.edit("a.x", "good", "bad-new").to_claude
    assert "a.x:3: bad word in bad-new" in told
    assert "bad-old" not in told


def test_a_command_does_not_get_to_remove_a_new_import(project):
    project.command("if 'os.' not in text: text = text.replace('import os\\n', '')\n" + SPACES)
    project.put("a.py", "x = 1\n")
    project.edit("a.py", "x = 1", "import os\nx=2")
    assert project.text("a.py") == "import os\nx = 2\n"
    assert "unused import: import os" in project.send("Stop").to_claude


@pytest.mark.parametrize("end", ["time.sleep(30)", "os.kill(os.getpid(), 9)", "sys.exit(1)"])
@pytest.mark.parametrize("left", ["b''", "b'half'", "b'\\xff'"])
def test_a_failing_command_leaves_the_file_as_written(project, end, left):
    timeout = 0.4 if "sleep" in end else 60
    project.command(f"open(path, 'wb', buffering=0).write({left}); {end}", timeout=timeout)
    assert project.write("a.x", "a=1\n")
    assert project.text("a.x") == "a=1\n"


@pytest.mark.parametrize("status", [0, 1, 2])
def test_an_edit_that_lands_while_a_command_runs_is_kept(project, status):
    project.command(f"if path == 'a.x': open(path, 'w').write('a=9\\nb=3\\n')\nsys.exit({status})")
    project.put("a.x", "a=1\nb=2\n")
    project.edit("a.x", "b=2", "b=3")
    assert project.text("a.x") == "a=9\nb=3\n"


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("open('a.js', 'w').write('theirs'); print(text + ';')", "theirs"),
        ("print(text[:5]); sys.exit(2)", None),
        ("print(text[:5])", None),
        ("print(text.replace('\\u2714', '\\u221a'))", None),
        ("", None),
    ],
)
def test_a_formatters_bad_or_late_result_is_dropped(project, code, expected):
    written = "announce('the result of the check', '✔')\n"
    project.script("node_modules/.bin/prettier", f"text = sys.stdin.buffer.read().decode()\n{code}")
    project.put(".prettierrc", "{}")
    project.write("a.js", written)
    assert project.text("a.js") == (expected or written)


def test_a_command_that_is_not_told_the_file_keeps_its_result(project):
    project.script("all", "open('a.x', 'w').write('a = 1\\n')")
    project.put(".claude/project-checks.json", {"command": "./all"})
    assert project.write("a.x", "a=1\n").to_claude.endswith("1\ta = 1")
