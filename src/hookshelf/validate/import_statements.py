"""A Python file's imports, found in its text, since parsing every file would take most of a run.

What looks wrong is then confirmed in the syntax tree, by `Source.surely_runs`.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

_IMPORT = re.compile(r"[ \t]*(?:from +([\w.]+) +import +(\([^)]*\)|[^\n#;]+)|import +([\w., ]+))")
_FOR_TYPE_CHECKERS = re.compile(r"\nif (?:\w+\.)?TYPE_CHECKING:.*(?:\n[ \t].*|\n\r?(?=\n))*")
_COMMENT = re.compile(r"#.*")
_NAME = re.compile(r"(?:^|,)[\s(\\]*([\w.*]+)")


class Import(NamedTuple):
    """`import module` has no names."""

    module: str
    names: tuple[str, ...]
    match: re.Match[str]


@cache
def imports_in(text: str) -> list[Import]:
    """Without those for type checkers. Each plugin's copy of a vendored file has the same."""
    text = _FOR_TYPE_CHECKERS.sub(lambda block: "\n" * len(block[0]), text)
    found = []
    for match in _statements(text):
        names = tuple(_NAME.findall(_COMMENT.sub("", match[2] or match[3])))
        if match[1]:
            found.append(Import(match[1], names, match))
        else:
            found += [Import(name, (), match) for name in names]
    return found


def _statements(text: str) -> Iterator[re.Match[str]]:
    """Searching for a word is several times faster than trying a regex on each line."""
    end = 0
    while (word := text.find("import ", end)) >= 0:
        line = text.rfind("\n", 0, word) + 1
        if match := _IMPORT.match(text, line):
            yield match
        end = text.find("\n", max(word, match.end() if match else 0)) + 1 or len(text)
