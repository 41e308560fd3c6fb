import pytest

from hookkit.shell import FILE, commands


def follow(text, cwd="/"):
    return list(commands(text, str(cwd), dialect="powershell"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a 1; b && c || d | e\r\nf", [["a", "1"], ["b"], ["c"], ["d"], ["e"], ["f"]]),
        ('a \'it\'\'s\' "x`"y""" b\\c `$d', [["a", "it's", 'x"y"', "b\\c", "$d"]]),
        ("a `\n  b # c\n<# d #> e", [["a", "b"], ["e"]]),
        ("& 'C:\\Program Files\\git.exe' x", [["C:\\Program Files\\git.exe", "x"]]),
        ("$F = 'a b'; c $f \"$F.txt\"", [["c", "a b", "a b.txt"]]),
        ("$l = @('a', 'b'); c $l", [["c", "a", "b"]]),
        ("foreach ($x in 'a', 'b') { c $x }", [["c", "a"], ["c", "b"]]),
        ("a -m @'\nb; $(c)\n'@", [["a", "-m", "b; $(c)"]]),
        ('a "$(b)"', [["b"], ["a", "$(b)"]]),
        ("'a; b'", [["echo", "a; b"]]),
        ("try { a } catch { b }; & { c }", [["a"], ["b"], ["c"]]),
        ("a | ForEach-Object { b $_ }", [["a"], ["ForEach-Object"], ["b", "$_"]]),
        ("git stash drop 'stash@{1}'", [["git", "stash", "drop", "stash@{1}"]]),
    ],
)
def test_words(text, expected):
    assert [command.words for command in follow(text)] == expected


@pytest.mark.parametrize("verb", ["cd", "Set-Location -Path", "sl", "push-location"])
def test_location(tmp_path, verb):
    (tmp_path / "a" / "b c").mkdir(parents=True)
    assert follow(f"{verb} '.\\a\\b c'; x", tmp_path)[-1].cwd == str(tmp_path / "a" / "b c")


def test_environment_redirection_and_conditions():
    c = follow("if ($y) { c $y.Name }")[-1]
    b = follow("$env:GIT_DIR = 'x'; b 2>&1 > $null")[-1]
    assert (b.env, b.stdout, b.args) == ({"GIT_DIR": "x"}, FILE, [])
    assert (c.certain, c.args[0].known) == (False, False)
