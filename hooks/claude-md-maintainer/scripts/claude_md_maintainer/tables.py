"""Compact ways to write a table of words. Matching them needs no `re`, which is slow to import."""

from __future__ import annotations


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def fragments(text: str) -> tuple[str, ...]:
    return tuple(text.split("|"))


def whole_words(text: str) -> tuple[str, ...]:
    """Each phrase between spaces, so that it matches no part of a longer word."""
    return fragments(f" {text.replace('|', ' | ')} ")
