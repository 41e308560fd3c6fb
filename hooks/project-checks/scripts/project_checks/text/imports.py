"""Notices when a tool removes an import, which the next edit may be about to use."""

from __future__ import annotations

from project_checks.text.diff import split_lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_KEYWORDS = ("import ", "import(", "import{", "from ", "use ", "using ")


def dropped_imports(text: str, formatted: str) -> set[int]:
    """The indexes of the import lines with a name that is nowhere in `formatted`."""
    kept_lines = set(split_lines(formatted))
    changed = [(index, line) for index, line in _import_lines(text) if line not in kept_lines]
    kept = _words(formatted) | {"as", "from", "type"} if changed else set()
    return {index for index, line in changed if _words(line) - kept}


def _import_lines(text: str) -> Iterator[tuple[int, str]]:
    depth = 0
    for index, line in enumerate(split_lines(text)):
        if depth > 0 or line.lstrip().startswith(_KEYWORDS):
            yield index, line
            depth = max(0, depth + sum(map(line.count, "({")) - sum(map(line.count, ")}")))


def _words(text: str) -> set[str]:
    gaps = {ord(char): " " for char in set(text) if not char.isalnum() and char != "_"}
    return set(text.translate(gaps).split())
