"""When a part of prettier's work needs no second run. Each `formatted` is what prettier 3 gives."""

import pytest

from project_checks.formatting import small_change


def outcome(after, formatted, line):
    """The text that is kept if every further run fails, where Claude wrote that line."""
    lines = after.splitlines(keepends=True)
    before = "".join([*lines[:line], "old\n", *lines[line + 1 :]])
    return small_change(before, after, formatted, lambda *texts: [None], is_script=True)


@pytest.mark.parametrize(
    ("after", "formatted", "kept"),
    [
        ("a( )\nb( 'x' )\nc( )\n", 'a();\nb("x");\nc();\n', 'a( )\nb("x");\nc( )\n'),
        ("f({\n    a:1\n})\n", "f({\n  a: 1,\n});\n", "f({\n  a: 1,\n})\n"),
        ("a();\nb( );\n// c\nd();\n", "a()\nb()\n// c\nd()\n", "a();\nb()\n// c\nd();\n"),
    ],
)
def test_a_change_of_layout_stands_alone(after, formatted, kept):
    assert outcome(after, formatted, 1) == kept


@pytest.mark.parametrize(
    ("after", "formatted", "line"),
    [
        ("a = b;\n// c\n(d || e).f();\n", "a = b\n// c\n;(d || e).f()\n", 0),
        ("a = b\n;[c].d()\n", "a = b;\n[c].d();\n", 1),
        ("x = {\n  a: 1 // a\n  , b: 2\n}\n", "x = {\n  a: 1, // a\n  b: 2,\n};\n", 1),
        ("x = 'a\\\nb' + 'c\\\nd'\n", 'x =\n  "a\\\nb" +\n  "c\\\nd";\n', 1),
        ("x = (\n  f({\n    a,\n  })\n)\n", "x = f({\n  a,\n});\n", 3),
        ("md`\n    a\n\n    b\n`\n", "md`\n  a\n\n  b\n`;\n", 1),
        ("x = [\n\n' ',\n'', // a\n]\n", 'x = [\n  " ",\n  "", // a\n];\n', 2),
    ],
)
def test_any_other_change_needs_its_proof(after, formatted, line):
    assert outcome(after, formatted, line) == after
