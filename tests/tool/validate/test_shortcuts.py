"""What is read with a regex for speed, held against the real parsers."""

import ast
import random
from pathlib import Path

import pytest

import hookkit
from hookshelf.sync.vendor import runtime_imports
from hookshelf.validate.documents import Node
from hookshelf.validate.import_statements import imports_in
from hookshelf.validate.shell_syntax import PLAIN_LINE, check_command_line, check_shell
from hookshelf.validate.source import Source

PIECES = [
    *("python3", "-c", "a=b", "'it (1) \"'", '"${ROOT}/it\'s #"', "${A}", "2>&1", ">/dev/null"),
    *("||", "&&", "|", "if", "done", "in", "time", "source", "'", '"', "(", '"`"', '"${"', "&>a"),
]


def test_a_plain_line_is_one_that_the_shells_accept():
    rng = random.Random(1)
    lines = {" ".join(rng.choices(PIECES, k=rng.randint(1, 6))) for _ in range(1200)}
    plain = [line for line in sorted(lines) if PLAIN_LINE.fullmatch(line)]
    assert len(plain) > 50
    findings = [found for line in plain for found in check_shell(Source(Path("a"), line), "sh")]
    assert not [finding for finding in findings if "cannot parse" in finding.problem]


def test_an_argument_of_a_quoted_program_is_no_bash_command():
    assert not list(check_shell(Source(Path("a.sh"), '"$HERE/tool" source\n'), "sh"))
    assert list(check_shell(Source(Path("a.sh"), "# It's 'bash'\nsource a\n"), "sh"))


@pytest.mark.parametrize("line", ["source env.sh", "if true", "true && done", "true ||"])
def test_a_line_of_plain_words_can_still_be_wrong(line):
    findings = check_command_line(Node(line, Path("hooks.json"), lambda _: 1))
    assert [finding.rule for finding in findings] == ["shell-syntax"]


AWKWARD = """\
import a, b.c as d  # import e
from f import (  # g, h
    i as j,
    k,
)
if TYPE_CHECKING:
    import l

    from m import n
else:
    import o
def p():
    from q import *
import r"""


def test_imports_are_those_of_the_syntax_tree():
    texts = [file.read_text("utf-8") for file in Path(hookkit.__file__).parent.glob("shell/*.py")]
    for text in (AWKWARD, AWKWARD.replace("\n", "\r\n"), *texts):
        found = [
            f"{module}.{name}".rstrip(".")
            for module, names, _ in imports_in(text)
            for name in names or [""]
        ]
        assert sorted(found) == sorted(runtime_imports(ast.parse(text)))
