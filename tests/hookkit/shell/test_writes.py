import pytest

from hookkit.shell import commands
from hookkit.shell.writes import APPENDS, EDITS, REPLACES, writes


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("echo a b > x", [("/p/x", REPLACES, "a b\n")]),
        ("echo -n a >> x", [("/p/x", APPENDS, None)]),
        ("cat >> x <<'E'\n$a\nE", [("/p/x", APPENDS, "$a\n")]),
        ("cat >> x <<E\n$a\nE", [("/p/x", APPENDS, None)]),
        ("make | tee -a x y", [("/p/x", APPENDS, None), ("/p/y", APPENDS, None)]),
        ("sed -i s/a/b/ x", [("/p/x", EDITS, None)]),
        ("sed -i '' -e s/a/b/ x", [("/p/x", EDITS, None)]),
        ("sed -Ei.bak s/a/b/ -- -x", [("/p/-x", EDITS, None)]),
        ("perl -0pi -e s/a/b/ x", [("/p/x", EDITS, None)]),
        ("perl -Mstrict -ne print x", []),
        ("sed -n 1p x", []),
        ("make > /dev/null 2>&1", []),
        ("echo '> x'", []),
        ("echo a > $somewhere", []),
    ],
)
def test_writes(line, expected):
    found = [(w.path, w.how, w.text) for command in commands(line, "/p") for w in writes(command)]
    assert found == expected


@pytest.mark.parametrize(
    ("line", "backup"),
    [("sed -i s/a/b/ x", ""), ("sed --in-place=~ s/a/b/ x", "~"), ("perl -pi.old -E 1 x", ".old")],
)
def test_an_edit_names_its_backup(line, backup):
    assert [w.backup for command in commands(line, "/p") for w in writes(command)] == [backup]
