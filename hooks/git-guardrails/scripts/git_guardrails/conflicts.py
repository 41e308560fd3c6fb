"""Tells a conflict that nobody has touched from one that was resolved by hand."""

from __future__ import annotations

import os

from hookkit import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from git_guardrails.state.worktree import WorkTree

_MAX_BYTES = 20_000_000
_MARKERS = ("<<<<<<<", "|||||||", "=======", ">>>>>>>")


def is_untouched(tree: WorkTree, path: str, stages: tuple[str, ...]) -> bool:
    """Whether the file is one of the sides, or the markers as git wrote them."""
    try:
        lines = os.fsdecode(files.read_start(f"{tree.top}/{path}", _MAX_BYTES)).splitlines()
    except OSError:
        return False
    sides = [_lines(tree, blob) for blob in stages]
    if lines in sides:
        return True
    merged = _lines(tree, f"AUTO_MERGE:{path}")
    if _markers(merged) and _markers(merged) == _markers(lines):
        return _text(merged) == _text(lines)
    if _markers(merged)[:1] == _markers(lines)[:1] != []:
        return False  # The same merge with fewer conflicts left.
    # git keeps no record of what older versions, `am` and `checkout -m` wrote.
    known = {line for side in sides for line in side}
    return bool(_markers(lines)) and known.issuperset(_text(lines))


def _lines(tree: WorkTree, blob: str) -> list[str]:
    return tree.git.run("cat-file", "blob", blob)[1].splitlines()


def _markers(lines: list[str]) -> list[str]:
    return [line for line in lines if line.startswith(_MARKERS)]


def _text(lines: list[str]) -> list[str]:
    return [line for line in lines if not line.startswith(_MARKERS)]
