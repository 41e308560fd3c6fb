"""A patience diff of lines. difflib takes quadratic time on a file in which most lines differ."""

from __future__ import annotations

from bisect import bisect_left

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    # Start and end in the old lines, then start and end in the new ones.
    Span = tuple[int, int, int, int]

_MAX_DEPTH = 20


def split_lines(text: str) -> list[str]:
    """With their endings. `str.splitlines` would also cut at a form feed inside a string."""
    *whole, last = text.split("\n")
    return [f"{line}\n" for line in whole] + ([last] if last else [])


def differences(old: list[str], new: list[str]) -> list[Span]:
    """The stretches that differ, in order. What lies between them is equal."""
    return list(_differences(old, new, (0, len(old), 0, len(new)), _MAX_DEPTH))


def touched_lines(before: str, after: str) -> set[int]:
    """The indexes of the lines of `after` that are new or changed."""
    spans = differences(split_lines(before), split_lines(after))
    return {index for _, _, start, end in spans for index in range(start, end)}


def distance(before: str, after: str) -> int:
    spans = differences(split_lines(before), split_lines(after))
    return sum(old_end - old + new_end - new for old, old_end, new, new_end in spans)


def _differences(old: list[str], new: list[str], span: Span, depth: int) -> Iterator[Span]:
    i, old_end, j, new_end = span
    while i < old_end and j < new_end and old[i] == new[j]:
        i, j = i + 1, j + 1
    while i < old_end and j < new_end and old[old_end - 1] == new[new_end - 1]:
        old_end, new_end = old_end - 1, new_end - 1
    if i == old_end and j == new_end:
        return
    anchors = _anchors(_places(old, i, old_end), _places(new, j, new_end)) if depth else []
    if not anchors:
        yield i, old_end, j, new_end
        return
    for next_i, next_j in [*anchors, (old_end, new_end)]:
        if next_i > i or next_j > j:
            yield from _differences(old, new, (i, next_i, j, next_j), depth - 1)
        i, j = next_i + 1, next_j + 1


def _places(lines: list[str], start: int, end: int) -> dict[str, list[int]]:
    places: dict[str, list[int]] = {}
    for index in range(start, end):
        places.setdefault(lines[index], []).append(index)
    return places


def _anchors(old: dict[str, list[int]], new: dict[str, list[int]]) -> list[tuple[int, int]]:
    """Pairs of equal lines: the unique ones or, failing those, repeated ones in their order."""
    shared = [(places, new[line]) for line, places in old.items() if line in new]
    pairs = [(here[0], there[0]) for here, there in shared if len(here) == len(there) == 1]
    return _longest_rising(pairs or sorted(p for here, there in shared for p in zip(here, there)))


def _longest_rising(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    tops: list[int] = []
    piles = []
    for _, place in pairs:
        pile = bisect_left(tops, place)
        tops[pile : pile + 1] = [place]
        piles.append(pile)
    chain: list[tuple[int, int]] = []
    for pair, pile in zip(reversed(pairs), reversed(piles)):
        if pile == len(tops) - len(chain) - 1:
            chain.append(pair)
    return chain[::-1]
