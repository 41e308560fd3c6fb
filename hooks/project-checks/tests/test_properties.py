"""Seeded property tests. PROJECT_CHECKS_SEEDS sets how many programs are generated."""

import ast
import os
import random

import black
import pytest

from project_checks.formatting import small_change
from project_checks.text.diff import split_lines
from project_checks.text.hunks import apply, hunks_between
from project_checks.text.source import Source

SEEDS = int(os.environ.get("PROJECT_CHECKS_SEEDS", "150"))
STATEMENTS = [
    "v{n}=1",
    "v{n} = 'a'",
    "f({n},\n   b)",
    "f( {n} );g({n})",
    "v{n} = [\n {n},2,\n]",
    "v{n} = '''a  =\n\x0c  b{n}'''",
    "v{n} = 1 + \\\n  {n}",
    "call({n}, " + "argument, " * 9 + "last)",
    "v{n}=({n})  #note",
]


def program(rng, indent="", depth=0):
    """A list of statements and block headers, in an untidy layout."""
    parts = []
    for _ in range(rng.randint(2, 4)):
        number = rng.randrange(10**9)
        if depth < 3 and rng.random() < 0.3:
            parts.append(f"{indent}{rng.choice(['if c{}:', 'def f{}( a ):']).format(number)}\n")
            parts += program(rng, indent + " " * rng.choice([2, 2, 4, 8]), depth + 1)
        else:
            parts.append(
                indent + rng.choice(STATEMENTS).format(n=number) + "\n" * rng.randint(1, 2)
            )
    return parts


def with_black(*texts):
    def format_one(text):
        try:
            return black.format_str(text, mode=black.Mode())
        except black.InvalidInput:
            return None

    return [format_one(text) for text in texts]


def test_partial_formatting_keeps_the_meaning_and_every_other_line():
    formatted = 0
    for seed in range(SEEDS):
        rng = random.Random(seed)
        parts = ["untidy=1\n", *program(rng)]
        at = rng.randrange(1, len(parts))
        indent = parts[at][: len(parts[at]) - len(parts[at].lstrip())]
        added = indent + rng.choice(STATEMENTS).format(n=seed) + "\n"
        head, tail = "".join(parts[:at]), "".join(parts[at:])
        after = head + added + tail
        result = small_change(head + tail, after, with_black(after)[0], with_black)
        assert ast.dump(ast.parse(result)) == ast.dump(ast.parse(after)), seed
        assert result.startswith(head), seed
        assert result.endswith(tail), seed
        formatted += result != after
    assert formatted > SEEDS * 0.7


@pytest.mark.parametrize("endings", [["\n"], ["\r\n"], ["\n", "\r\n"]])
def test_hunks_and_line_endings_round_trip(tmp_path, endings):
    rng = random.Random(1)

    def text(endings):
        words = ["a", "b", " a;", "(", ")", "", "a b", "\x0c"]
        lines = [rng.choice(words) + rng.choice(endings) for _ in range(rng.randint(1, 12))]
        return "".join(lines) + rng.choice(["", "z"])

    for _ in range(300):
        mark, new = rng.choice(["", "\ufeff"]), text(["\n"])
        (tmp_path / "f").write_bytes((mark + text(endings)).encode())
        source = Source(str(tmp_path / "f"))
        assert apply(source.text, hunks_between(source.text, new)) == new
        saved = source.encode(new).decode()
        assert saved.replace("\r\n", "\n") == mark + new
        if len(endings) == 1:
            assert saved == mark + new.replace("\n", endings[0])


def test_a_large_file_of_repeated_lines_is_cut_line_by_line():
    text = "x=1\n\n" * 20_000
    hunks = hunks_between(text, text.replace("=", " = "))
    assert [hunk.start for hunk in hunks] == list(range(0, len(split_lines(text)), 2))


def test_a_formatted_file_is_formatted_whole():
    for seed in [427, *range(SEEDS // 3)]:
        rng = random.Random(seed)
        lines = split_lines(with_black("".join(program(rng) + program(rng)))[0])
        at = rng.randrange(len(lines))
        after = "".join(lines[:at] + rng.choice([[], ["import a\n"], ["x=1\n"]]) + lines[at + 1 :])
        if formatted := with_black(after)[0]:
            assert small_change("".join(lines), after, formatted, with_black) == formatted, seed


def test_a_tidy_edit_in_an_untidy_file_needs_no_second_run():
    after = "a=1\n\nb = 2\nc = 4\n"
    assert small_change("a=1\n\nb = 2\nc = 3\n", after, with_black(after)[0], None) == after


def test_a_block_with_its_own_indentation_needs_one_more_run():
    asked = []

    def formatter(*texts):
        asked.extend(texts)
        return with_black(*texts)

    before = "a=1\n\nif a:\n  b = 2\n"
    after = before + "  c=3\n"
    result = small_change(before, after, with_black(after)[0], formatter)
    assert asked == [result] == [before + "  c = 3\n"]
