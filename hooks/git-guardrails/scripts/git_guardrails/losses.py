"""What a step would destroy, and the way round it."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

_PLAIN = frozenset("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=:,./@%~")


class Loss:
    """what: completes "it would ...".
    save: a command to run before the step, which makes the step safe.
    instead, advice: a command to run in place of the step, and the words that lead up to it.
    doubt: why it may not happen.
    """

    __slots__ = ("advice", "doubt", "instead", "save", "what")

    def __init__(self, what: str, *, save: str = "", instead: str = "", advice: str = "") -> None:
        self.what = what
        self.save = save
        self.instead = instead
        self.advice = advice
        self.doubt = ""


def quote(words: Iterable[str]) -> str:
    """A command line. A word of unknown value keeps its spelling, for the shell to expand."""
    return " ".join(map(_quote_word, words))


def _quote_word(word: str) -> str:
    if not getattr(word, "known", True):
        return word if word.startswith('"') else f'"{word}"'
    if word and _PLAIN.issuperset(word) and word[0] not in "~@":
        return word
    if word.isprintable():
        return "'" + word.replace("'", "'\\''") + "'"
    data = word.encode("utf-8", "surrogateescape")
    return "$'" + "".join(chr(b) if chr(b) in _PLAIN else f"\\x{b:02x}" for b in data) + "'"


def numbered(stem: str, is_taken: Callable[[str], bool]) -> str:
    """The first free name of stem, stem-2, stem-3..."""
    name, number = stem, 1
    while is_taken(name):
        number += 1
        name = f"{stem}-{number}"
    return name


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number:,} {noun}s"
