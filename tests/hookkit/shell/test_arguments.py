import pytest

from hookkit.shell import Word
from hookkit.shell.arguments import split_arguments

SPEC = {"valued": "-m --message", "optional": "-u --color", "flags": "--force --force-all --hard"}


def split(text, **options):
    return split_arguments([Word(word) for word in text.split()], **SPEC, **options)


@pytest.mark.parametrize(
    ("text", "options", "operands", "separator"),
    [
        ("-am x y", [("-a", None), ("-m", "x")], ["y"], None),
        ("y -mx -uno -u z", [("-m", "x"), ("-u", "no"), ("-u", None)], ["y", "z"], None),
        ("--mess x --color=a=b", [("--message", "x"), ("--color", "a=b")], [], None),
        ("--ha --forc --force", [("--hard", None), ("--forc", None), ("--force", None)], [], None),
        ("a - -- -f --", [], ["a", "-", "-f", "--"], 2),
        ("-m", [("-m", None)], [], None),
    ],
)
def test_split(text, options, operands, separator):
    found = split(text)
    assert (found.options, found.operands, found.separator) == (options, operands, separator)


def test_options_can_end_at_the_first_operand():
    found = split("-m 1 -m 2 run -f", stop_at_operand=True)
    assert (found.value("-m"), found.has("-f"), found.operands) == ("2", False, ["run", "-f"])


def test_options_are_counted_and_compared():
    found = split("-ff --force -q x")
    assert found.count("-f", "--force") == 3
    assert (found.has_only("-f --force -q -z"), found.has_only("-f --force")) == (True, False)
