"""What a caller learns about each command, beyond the words that bash can confirm."""

import subprocess
import sys
from pathlib import Path

import pytest

import hookkit
from hookkit.shell import CAPTURED, FILE, PIPED, SHOWN, commands, commands_of, model
from hookkit.shell.builtins import EFFECTS, JUMPS
from hookkit.shell.find import search
from hookkit.shell.paths import windows_absolute
from hookkit.shell.wrappers import WRAPPERS


@pytest.fixture
def follow(tmp_path):
    (tmp_path / "src").mkdir()
    (tmp_path / "src" / "a.py").touch()
    return lambda text, **options: list(commands(text, str(tmp_path), **options))


def spelled(found):
    return [" ".join(w if w.known else f"<{w}>" for w in command.words) for command in found]


def named(found, name):
    return next(command for command in found if command.name == name)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('a "$(b `c`)" <(d)', ["c", "b <`c`>", "d", "a <$(b `c`)> /dev/fd/63"]),
        ("a '$(b)' # $(c)\nd <<'E'\n$(e)\nE", ["a $(b)", "d"]),
        ("d <<E\n$(e)\nE", ["e", "d"]),
        ("a x$UNSET_HERE/y", ["a <x$UNSET_HERE/y>"]),
        ("if a; then x=1; y=1; else x=2; y=1; fi; b $x $y", ["a", "b <$x> 1"]),
        ("x=1; a && x=2 && b $x; c $x", ["a", "b 2", "c <$x>"]),
        ('c="git add $U -v"; $c', ["git add <$U> -v"]),
        ("bash -c \"a '$U'; b\"", ["a <$U>", "b"]),
        ('eval "$(a)"; b ${UNSET_HERE:-x}', ["a", "eval <$(a)>", "b <${UNSET_HERE:-x}>"]),
        ("i=0; while a; do b $i; i=$((i+1)); done", ["a", "b 0", "a", "b <$i>"]),
        ("x=$(while a; do echo 1; done); b $x", ["a", "echo 1", "b <$x>"]),
        ("x=$(a && echo 1); b $x", ["a", "echo 1", "b <$x>"]),
        ("for f in $(a); do b $f; done", ["a", "b <$f>"]),
        ("a | xargs -I{} sh -c 'b {}'", ["a", "b <$(a)>"]),
        ("f() { a; }; b", ["b"]),
        ("echo a > s; chmod +x s; b", ["echo a", "chmod +x s", "b"]),
        ("echo a > s; echo b >> s; ./s", ["echo a", "echo b", "a", "b"]),
        ("tee s <<E\n#!/bin/python\na\nE\n./s", ["tee s", "./s"]),
        ("sudo -u me env -i A=1 stdbuf -oL a -u", ["a -u"]),
        ("command -v a; sudo -l b; bash -n -c c", ["command -v a", "sudo -l b", "bash -n -c c"]),
        ("watch -n1 'a; b'; flock f -c c", ["a", "b", "c"]),
        ("find . -perm 1 -exec a {} +", ["find . -perm 1 -exec a {} +", "a <{}>"]),
        ("a !(x)", ["a <!(x)>"]),
        ("pwsh -Command 'a; b'", ["a", "b"]),
        ("a\nfi; b )\nif c; then d 'e", ["a", "b", "c", "d e"]),
    ],
)
def test_words(follow, text, expected):
    assert spelled(follow(text)) == expected


@pytest.mark.parametrize(
    ("text", "certain", "follows", "needs"),
    [
        ("a; b", True, True, False),
        ("a && b", False, True, True),
        ("a && x && b", False, True, True),
        ("a || b", False, True, False),
        ("a || x && b", False, True, False),
        ("a && x; b", True, True, False),
        ("x && a; b", True, False, False),
        ("a || exit 1; b", False, True, True),
        ("set -e; a; b", False, True, True),
        ("! a && b", False, True, False),
        ("a | x && b", False, True, False),
        ("(x; a) && b", False, True, True),
        ("if a; then b; fi", False, True, True),
        ("if x; then a; fi; b", True, False, False),
        ("if x; then a; else b; fi", False, False, False),
        ("if x; then a; b; fi", False, True, False),
        ("a & b", True, False, False),
    ],
)
def test_conditions(follow, text, certain, follows, needs):
    found = follow(text)
    a, b = named(found, "a"), named(found, "b")
    assert (b.certain, b.follows(a), b.needs(a)) == (certain, follows, needs)


@pytest.mark.parametrize(
    ("text", "folder"),
    [
        ("cd src && a", "src"),
        ("git status; cd typo; a", "."),
        ("mkdir -p new/deep; cd new; a", "new"),
        ("git clone https://example.com/tool.git; cd tool; a", "tool"),
        ("make && cd dist && a", "dist"),
        ("make; cd dist; a", None),
        ("lint dist; cd dist; a", None),
        ("cargo new app; cd app; a", "app"),
        ("rm -r src; cd src; a", None),
        ("x && cd src; a", None),
        ('cd "$(x)"; a', None),
        ('cd "$(x)"; cd -; a', None),
        ("cd src & a", "."),
        ("sudo -D src a", "src"),
    ],
)
def test_cwd(follow, tmp_path, text, folder):
    assert named(follow(text), "a").cwd == (folder and str(tmp_path / folder))


@pytest.mark.parametrize(
    ("text", "stdout"),
    [
        ("a", SHOWN),
        ("a 2>/dev/null", SHOWN),
        ("a | b", PIPED),
        ("a >&2 | b", SHOWN),
        ("x=$(a)", CAPTURED),
        ("x=$(a > /dev/stderr)", SHOWN),
        ("{ a; } &> f", FILE),
        ("{ a | b; } > f", PIPED),
        ("bash -c a >& f", FILE),
    ],
)
def test_stdout(follow, text, stdout):
    assert named(follow(text), "a").stdout == stdout


def test_redirects_and_input(follow, tmp_path):
    found = follow("{ cd src; b | c | a 2>>err; } >out; d <<<hi; >empty")
    a = named(found, "a")
    assert [(r.fd, r.operator, r.target, r.cwd, r.writes) for r in a.redirects] == [
        (1, ">", "out", str(tmp_path), True),
        (2, ">>", "err", str(tmp_path / "src"), True),
    ]
    assert [command.name for command in a.upstream] == ["b", "c"]
    assert named(found, "d").stdin == "hi\n"
    assert (found[-1].words, found[-1].redirects[0].target) == ([], "empty")


def test_env_wrappers_and_source(follow):
    found = follow("export A=1; B=2; C=3 sudo env D=4 /bin/GIT.exe x; b", env={"E": "5"})
    git = named(found, "git")
    assert git.env == {"A": "1", "C": "3", "D": "4", "E": "5"}
    assert (git.wrappers, git.source) == (("sudo", "env"), "C=3 sudo env D=4 /bin/GIT.exe x")
    assert named(found, "b").env == {"A": "1", "E": "5"}


def test_the_environment_is_not_copied_into_words(follow, monkeypatch):
    monkeypatch.setenv("TOKEN", "value")
    assert spelled(follow("a $TOKEN ${TOKEN:-x}")) == ["a <$TOKEN> <${TOKEN:-x}>"]


@pytest.mark.parametrize(
    "text",
    [
        'X=$(cat .env); show "$X"',
        'X=$(cat .env); Y="a ${X#*=}"; show "$Y"',
        'a && X=$(cat .env); show "${X:-none}"',
        'X=$(cat .env); sh -c "show $X"',
        'f() { show "$1"; }; f "$(cat .env)"',
        'cat .env | while read -r X; do show "$X"; done',
        "cat .env | xargs show",
        "show <(cat .env)",
    ],
)
def test_a_word_knows_whose_output_it_holds(follow, text):
    found = follow(text)
    assert named(found, "cat") in named(found, "show").args[0].sources


@pytest.mark.parametrize(
    "text", ["X=$(<.env); show $X", "read X <.env; show $X", "xargs show <.env"]
)
def test_a_word_read_from_a_file_leads_to_the_redirection(follow, text):
    (source,) = named(follow(text), "show").args[0].sources
    assert [(r.target, r.reads) for r in source.redirects] == [(".env", True)]


def test_a_word_knows_its_variables(follow):
    assert set(follow('A=$KEY; a "$A${B%x}"')[0].args[0].variables) == {"A", "KEY", "B"}


@pytest.mark.parametrize(
    "text",
    [
        "for f in $(a | b); do c $f; done",
        "a | b | while read -r f; do c $f; done",
        "while read -r f; do c $f; done < <(a | b)",
        "a | b | xargs -n1 c",
    ],
)
def test_the_caller_supplies_output(follow, text):
    found = follow(text, output_of=lambda line: "1\n2\n" if spelled(line) == ["a", "b"] else None)
    assert spelled(command for command in found if command.name == "c") == ["c 1", "c 2"]


def test_the_caller_is_given_what_starts_a_pipeline(follow):
    found = follow("printf '%s ' a b | up | xargs c", output_of=lambda line: line[0].output.upper())
    assert spelled(command for command in found if command.name == "c") == ["c A B"]


def test_a_loop_of_unknown_length_repeats(follow):
    found = follow("while a; do b; done; for x in 1; do c; done", args=["x"])
    assert [command.repeats for command in found] == [True, True, False]


def test_find_tells_what_it_deletes(follow):
    assert search(follow("find . -name '*.py' -delete")[0]).deleted == ["./src/a.py"]


@pytest.mark.parametrize(
    ("event", "expected"),
    [
        ({"tool_name": "Monitor", "tool_input": {"command": "a\\ b"}, "cwd": "/"}, ["a b"]),
        ({"tool_name": "PowerShell", "tool_input": {"command": "a\\b"}}, ["a\\b"]),
        ({"tool_name": "Read", "tool_input": {"command": "a"}}, []),
        ({"tool_name": "Bash", "tool_input": {"command": 1}}, []),
        ({"tool_name": "Bash", "tool_input": None}, []),
    ],
)
def test_payloads(event, expected):
    assert spelled(commands_of(event)) == expected


@pytest.mark.parametrize(
    ("path", "expected"), [("/d/x", "D:\\x"), ("../y", "C:\\y"), ("E:/a/./b", "E:\\a\\b")]
)
def test_windows_paths(path, expected):
    assert windows_absolute(path, "C:\\work") == expected


def test_the_evaluator_knows_every_name_in_the_tables():
    assert {*EFFECTS, *JUMPS} <= {*model.BUILTINS}
    assert {*WRAPPERS} <= {*model.LAUNCHERS}


def public(command):
    names = "words name source cwd env redirects stdin upstream stdout wrappers certain succeeds"
    return [getattr(command, name) for name in names.split()]


@pytest.mark.parametrize(
    "text",
    [
        *("", " ", " git  log -5 --format=%h HEAD^ ", "./a.exe b=c,d", "A=1 b", "a+=1", "a ~/b"),
        *("a\nb", "a 'b'", "time a", "if a", "done a", "cd src", "exit 1", "false", "/bin/env a"),
    ],
)
def test_a_payload_gives_what_the_evaluator_gives(text):
    event = {"tool_name": "Bash", "tool_input": {"command": text}, "cwd": "/"}
    assert [*map(public, commands_of(event))] == [*map(public, commands(text, "/"))]


def imported_for(text):
    code = (
        "import sys; sys.path.append(sys.argv[1]); import __future__; before = set(sys.modules)\n"
        "from hookkit.shell import commands_of\n"
        "event = {'tool_name': 'Bash', 'tool_input': {'command': sys.argv[2]}, 'cwd': '/'}\n"
        "list(commands_of(event))\n"
        "print(*set(sys.modules) - before - set(sys.builtin_module_names))"
    )
    source = str(Path(hookkit.__file__).parent.parent)
    output = subprocess.check_output([sys.executable, "-IS", "-c", code, source, text], text=True)
    return set(output.split())


def test_a_plain_command_needs_no_evaluator():
    assert imported_for("git log -5 --stat") == {"hookkit", "hookkit.shell", "hookkit.shell.model"}


def test_ordinary_commands_import_no_slow_module():
    text = "cd / && A=$B timeout 5 ls *.py 2>&1 | tail > f; git commit -m \"$(cat <<'E'\nx\nE\n)\""
    assert {name.partition(".")[0] for name in imported_for(text)} == {"hookkit"}
