"""Cuts a formatter's work into the smallest changes that could each be made alone."""

from __future__ import annotations

from project_checks.text.diff import differences, split_lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from project_checks.text.diff import Span

_LAYOUT = dict.fromkeys(map(ord, " \t\n\"',;\\"))
_BRACKETS = dict.fromkeys(map(ord, "(){}"))


class Hunk:
    """The lines from `start` up to `end` become `lines`."""

    __slots__ = ("end", "lines", "start")

    def __init__(self, start: int, end: int, lines: list[str]) -> None:
        self.start = start
        self.end = end
        self.lines = lines

    def lies_in(self, indexes: set[int]) -> bool:
        if self.start == self.end:
            return self.start in indexes and (self.start == 0 or self.start - 1 in indexes)
        return all(index in indexes for index in range(self.start, self.end))


def hunks_between(text: str, formatted: str) -> list[Hunk]:
    """Applying all of them to `text` gives `formatted`."""
    old, new = split_lines(text), split_lines(formatted)
    return [
        Hunk(i, old_end, new[j:new_end])
        for i, old_end, j, new_end in _counterparts(_bare(old), _bare(new))
        if old[i:old_end] != new[j:new_end]
    ]


def apply(text: str, hunks: list[Hunk]) -> str:
    old = split_lines(text)
    new: list[str] = []
    done = 0
    for hunk in hunks:
        new += old[done : hunk.start] + hunk.lines
        done = hunk.end
    return "".join(new + old[done:])


def with_old_indentation(text: str, hunks: list[Hunk]) -> list[Hunk]:
    """The hunks, each shifted to where its first line stood."""
    old = split_lines(text)
    shifted = []
    for hunk in hunks:
        lines = hunk.lines
        if lines and hunk.start < hunk.end:
            was, now = _indentation(old[hunk.start]), _indentation(lines[0])
            lines = [was + line[len(now) :] if line.strip() else line for line in lines]
            if any(line.strip() and not line.startswith(now) for line in hunk.lines):
                continue
        shifted.append(Hunk(hunk.start, hunk.end, lines))
    return shifted


def splits_a_block(text: str, chosen: list[Hunk], hunks: list[Hunk]) -> bool:
    """Whether the chosen hunks would move a line away from a neighbour that should move with it."""
    old = split_lines(text)
    moving = {
        hunk.start
        for hunk in hunks
        if hunk.lines
        and hunk.start < hunk.end
        and _indentation(old[hunk.start]) != _indentation(hunk.lines[0])
    }
    moved = moving.intersection(hunk.start for hunk in chosen)
    # A line inside a hunk goes with that hunk's first line.
    inner = {index for hunk in hunks for index in range(hunk.start + 1, hunk.end)}
    code = [i for i, line in enumerate(old) if line.strip() and i not in inner]
    return any(
        a in moving and b in moving and (a in moved) != (b in moved) for a, b in zip(code, code[1:])
    )


def _indentation(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def _bare(lines: list[str]) -> list[str]:
    return [line.translate(_LAYOUT).lower() for line in lines]


def _counterparts(old: list[str], new: list[str]) -> Iterator[Span]:
    """Stretches that hold the same code. Together they cover both lists."""
    done = 0
    for span in [*differences(old, new), (len(old), len(old), len(new), len(new))]:
        shift = span[2] - span[0]
        yield from ((i, i + 1, i + shift, i + shift + 1) for i in range(done, span[0]))
        yield from _reflows(old, new, span)
        done = span[1]


def _reflows(old: list[str], new: list[str], span: Span) -> Iterator[Span]:
    """Cut a stretch wherever both sides end a line after the same amount of code."""
    i, old_end, j, new_end = span
    old_cuts, new_cuts = _cuts(old, i, old_end), _cuts(new, j, new_end)
    for amount, old_places in old_cuts.items():
        if new_places := new_cuts.get(amount):
            for next_i, next_j in zip(old_places, new_places):
                yield i, next_i, j, next_j
                i, j = next_i, next_j
    yield i, old_end, j, new_end


def _cuts(lines: list[str], start: int, end: int) -> dict[int, tuple[int, int]]:
    """For each amount of code so far: the place after its closing brackets, and after its gap."""
    cuts = {0: (start, start)}
    amount = 0
    for index in range(start, end):
        amount += len(lines[index].translate(_BRACKETS))
        cuts[amount] = (index + 1 if lines[index] else cuts[amount][0], index + 1)
    return cuts
