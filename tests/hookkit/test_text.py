import pytest

from hookkit.text import closest, listing, one_line, printable


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("\x1b[1;31mred\x1b[0m", "red"),
        ("\x1b]0;title\x07a\x1b]8;;link\x1b\\b", "ab"),
        ("a\x00\x07\x9bb\u202ec\U000e0041\x1b", "abc"),
        ("50%\rERROR\r", "50% ERROR"),
        ("é 😀\tx\r\ny\xa0z", "é 😀\tx\ny z"),
    ],
)
def test_printable(text, clean):
    assert printable(text) == clean


def test_one_line_is_capped():
    assert one_line(" a\n\tb  cdefgh", 6) == "a b c…"


def test_listing_counts_the_rest():
    assert listing(["a\nb", "c", "d", "e"], 2) == "a b, c and 2 more"


@pytest.mark.parametrize(("word", "meant"), [("STOP", "Stop"), ("Setpu", "Setup"), ("x", None)])
def test_closest(word, meant):
    assert closest(word, ["Stop", "Setup"]) == meant
