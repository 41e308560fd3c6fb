"""Chooses how much of a formatter's work to keep."""

from __future__ import annotations

from project_checks.text.diff import differences, split_lines, touched_lines
from project_checks.text.hunks import apply, hunks_between, splits_a_block, with_old_indentation
from project_checks.text.imports import dropped_imports
from project_checks.text.javascript import stand_alone

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from project_checks.text.hunks import Hunk

    # What the formatter makes of each text, or None where it fails.
    Formatter = Callable[..., list[str | None]]


def small_change(
    before: str,
    after: str,
    formatted: str,
    formatter: Formatter,
    whole_file: bool = False,
    is_script: bool = False,
) -> str:
    """All of `formatted` for a new or tidy file. For any other, only on the lines that changed.

    A mixture of two layouts can mean something else than either: indentation, a semicolon, a
    bracket. So one is used only if the formatter turns it into `formatted` too. The formatter
    keeps the meaning both times, which proves that the mixture means what `after` does. For a
    script in prettier's hands (`is_script`), the text itself usually shows that.
    """
    if formatted == after:
        return after
    hunks = hunks_between(after, formatted)
    imports = dropped_imports(after, formatted)
    allowed = [hunk for hunk in hunks if imports.isdisjoint(range(hunk.start, hunk.end))]
    whole = apply(after, allowed)
    touched = touched_lines(before, after)
    own = [hunk for hunk in allowed if hunk.lies_in(touched)]
    proven = {formatted, after}
    if whole_file or not before.strip() or len(own) == len(allowed):
        mixtures = [whole]
    else:
        mixtures = [apply(after, own), apply(after, with_old_indentation(after, own))]
        if splits_a_block(after, own, allowed):
            mixtures.reverse()
        if is_script and stand_alone(after, own, hunks):
            proven.add(mixtures[0])
        may_be_tidy = not _is_untidy_elsewhere(before, after, hunks, is_script)
        # The first mixture is asked for now so that both run at once.
        if may_be_tidy and formatter(before, *{mixtures[0]} - proven)[0] == before:
            mixtures = [whole]
    for text in mixtures:
        if text in proven or formatter(text) == [formatted]:
            return text
    return after


def _is_untidy_elsewhere(before: str, after: str, hunks: list[Hunk], is_script: bool) -> bool:
    """Saves a run: an edit does not affect the layout of another paragraph at the top level.

    prettier aligns nothing, so in a script the same holds for another statement.
    """
    lines = split_lines(after)
    spans = differences(split_lines(before), lines)
    if not spans:
        return True
    starts = [
        i
        for i in range(1, len(lines))
        if lines[i][0].isalpha() and (is_script or lines[i - 1] == "\n")
    ]
    last = min(hunks[-1].start, hunks[-1].end - 1)
    return any(hunks[0].end < i < spans[0][2] or spans[-1][3] < i <= last for i in starts)
