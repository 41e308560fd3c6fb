"""Tells, without a second run, that some of prettier's changes to a script can be made alone.

prettier keeps the meaning of the whole file. A part of its work can change it only by way of a
pair with one half outside that part (brackets, quotes, JSX's `{" "}`), a separator that moves to
another line, or the indentation inside a template. Each of these is ruled out here.
"""

from __future__ import annotations

from project_checks.text.diff import split_lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from project_checks.text.hunks import Hunk

_SAME_SPELLING = str.maketrans("'", '"', " \t\n")
_SEPARATORS = str.maketrans("", "", ";,")
_COMES_AND_GOES = str.maketrans("", "", " \t\n;,()|")
# Before one of these, a semicolon or a comma cannot be added or left out at will.
_JOINERS = tuple(";,()[`+-*/<")


def stand_alone(text: str, chosen: list[Hunk], hunks: list[Hunk]) -> bool:
    """`hunks` is all of prettier's work on `text`. False says only that it takes a run to know."""
    lines = split_lines(text)
    wanted = {(hunk.start, hunk.end) for hunk in chosen}
    # Both versions of the text since the last place at which they were in step.
    old, new = "", ""
    done = 0
    for hunk in hunks:
        kept = "".join(lines[done : hunk.start])
        old, new, done = old + kept, new + kept, hunk.end
        if (hunk.start, hunk.end) in wanted:
            if old.count("`") % 2 or _tally(old) != _tally(new) or not _is_layout(lines, hunk):
                return False
            old, new = "", ""
        old += "".join(lines[hunk.start : hunk.end])
        new += "".join(hunk.lines)
    return True


def _tally(text: str) -> tuple[int, int, int]:
    """Equal for two texts that hold the same amount of code and leave the same pairs open."""
    depth = text.count("(") - text.count(")")
    return len(text.translate(_COMES_AND_GOES)), text.count("'") % 2, depth


def _is_layout(lines: list[str], hunk: Hunk) -> bool:
    """It changes only spacing, whole strings' quotes, and separators that nothing depends on."""
    old, new = "".join(lines[hunk.start : hunk.end]), "".join(hunk.lines)
    if (
        old.count("`") % 2
        or _tally(old) != _tally(new)
        or any(map(_ends_in_string, hunk.lines[:-1]))
    ):
        return False
    old, new = old.translate(_SAME_SPELLING), new.translate(_SAME_SPELLING)
    return old == new or (
        old.translate(_SEPARATORS) == new.translate(_SEPARATORS)
        and not any(_next_code(lines, at).startswith(_JOINERS) for at in (hunk.start, hunk.end))
    )


def _ends_in_string(line: str) -> bool:
    """The next line could then not be shifted to the old indentation."""
    return line.endswith("\\\n") or any(line.count(quote) % 2 for quote in "'\"`")


def _next_code(lines: list[str], start: int) -> str:
    rest = (lines[index].lstrip() for index in range(start, len(lines)))
    return next((line for line in rest if line and not line.startswith("//")), "")
