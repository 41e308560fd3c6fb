"""Large, deep and broken input ends in commands or in TooComplex, never in another error."""

# ruff: noqa: SIM905
import os
import random

import pytest

from hookkit.shell import TooComplex, commands

LARGE = {
    "heredoc": ("cat > f <<'E'\n" + "line é\n" * 1_400_000 + "E\nlast", 2),
    "unquoted heredoc": ("cat > f <<E\n" + '{"a": 1}\n' * 1_100_000 + "E\nlast", 2),
    "chain": ("git add a && " * 5000 + "last", 5001),
    "pipeline": ("grep a | " * 5000 + "last", 5001),
    "nesting": ("a $(" * 40 + ")" * 40 + "; last", 41),
}
TOO_LARGE = {
    "substitutions": "a $(" * 3000 + ")" * 3000,
    "parameters": "a " + "${a:-" * 3000,
    "groups": "{ " * 3000,
    "recursion": "f() { f | f; }; f",
    "braces": "a " + "{a,b}" * 40,
    "sequence": "a {1..999999999}",
    "doubling": "x=ab;" + "x=$x$x;" * 60,
    "loops": "for a in {1..99}; do " * 5 + "x;" + "done;" * 5,
    "brackets": "a " + "[" * 100_000 + "]",
}
TOKENS = r"""
    ( ) (( )) { } [ ] [[ ]] $( ${ $(( $ ` ' " $' \ ; ;; & && | || < > >& << <<- <<< <( = += a=( # !
    * ? , .. ~ / : :- % @ @( - -- 0 1 99999999999999999999 ² é x a[ $x $@ ${x ${#x ${!x E if then
    else fi for in do done while case esac function f() f eval sh -c cd pushd popd set -e shift read
    -a -d -u mapfile trap EXIT exit return break continue local export unset let printf -v %s echo
    cat tee xargs -I -n -0 find -exec {} + -name -size -type env -S -C sudo exec source test -f
    -eq which basename dirname getopts shopt watch flock time pwsh foreach $env:x @' '@
""".split()


@pytest.mark.parametrize("name", LARGE)
def test_large_input_is_followed_to_its_end(name):
    text, count = LARGE[name]
    found = list(commands(text, "/"))
    assert (len(found), found[-1].name) == (count, "last")


@pytest.mark.parametrize("name", TOO_LARGE)
def test_past_a_limit_the_message_names_it(name):
    with pytest.raises(TooComplex, match=r"more than (50 levels|400,000 steps)"):
        list(commands(TOO_LARGE[name], "/"))


@pytest.mark.parametrize("text", ["a ${1²}", "a ${1٣}"])
def test_only_an_ascii_digit_continues_a_parameter(text):
    assert [command.name for command in commands(text + "; last", "/")] == ["a", "last"]


def test_a_very_long_number_is_an_unknown_variable():
    (command,) = commands("a $" + "9" * 5000, "/", dialect="powershell")
    assert not command.args[0].known


def test_a_glob_over_too_many_files_is_unknown(tmp_path, monkeypatch):
    monkeypatch.setattr("hookkit.shell.state.MAX_DISK_ENTRIES", 2)
    for name in "abc":
        (tmp_path / name).touch()
    (command,) = commands("ls *", str(tmp_path))
    assert (command.args, command.args[0].known) == (["*"], False)


def soup(seed):
    chooser = random.Random(seed)
    tokens = chooser.choices([*TOKENS, "\n", "\0", "\ud800"], k=chooser.randint(1, 12))
    return "".join(token + chooser.choice(["", " ", " "]) for token in tokens)


@pytest.mark.parametrize("dialect", ["bash", "powershell"])
def test_no_mistake_hides_the_line_before_it(dialect, tmp_path):
    for seed in range(int(os.environ.get("SHELL_TEST_SEEDS", "250")) * 12):
        found = []
        try:
            found.extend(commands("first\n" + soup(seed), str(tmp_path), dialect=dialect))
        except TooComplex:
            continue
        assert found[0].words == ["first"], soup(seed)
