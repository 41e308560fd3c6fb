"""Flags characters that make a reviewer and a program read different things."""

import re
import unicodedata
from collections.abc import Iterator

from hookshelf.flags.reasons import Flag, Reason

_UNUSUAL = re.compile(r"[^\t -~]")
_WORD = re.compile(r"\w+")
_HIDDEN_CATEGORIES = {"Cc", "Cf", "Co", "Cs", "Zl", "Zp"}
_BLANK_LETTERS = re.compile("[\u034f\u115f\u1160\u3164\uffa0\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_EMOJI_GLUE = re.compile("(?<=[\u2100-\u2bff\U0001f000-\U0001faff])\ufe0f?\u200d?")
_LOOK_ALIKE_SCRIPTS = ("CYRILLIC", "GREEK", "FULLWIDTH", "MATHEMATICAL")


def flag_unicode(text: str) -> Iterator[Flag]:
    for number, line in enumerate(text.split("\n"), 1):
        if character := suspect_in(line.removesuffix("\r")):
            yield Flag(Reason.HIDDEN_UNICODE, character, number)


def suspect_in(line: str) -> str | None:
    """The code and name of the first hidden character, or look-alike letter in a Latin word."""
    if not _UNUSUAL.search(line):
        return None
    hidden = (char for char in _UNUSUAL.findall(_EMOJI_GLUE.sub("", line)) if _is_hidden(char))
    char = next(hidden, None) or next(_look_alikes(line), None)
    return char and f"U+{ord(char):04X} {unicodedata.name(char, '')}".strip()


def _is_hidden(char: str) -> bool:
    return unicodedata.category(char) in _HIDDEN_CATEGORIES or bool(_BLANK_LETTERS.match(char))


def _look_alikes(line: str) -> Iterator[str]:
    for word in _WORD.findall(line):
        if re.search("[A-Za-z]{2}", word):
            for char in _UNUSUAL.findall(word):
                if unicodedata.name(char, "").startswith(_LOOK_ALIKE_SCRIPTS):
                    yield char
