"""Lines that are said twice, and files that outgrow the budget."""

from __future__ import annotations

import re
from typing import Iterator

from claude_md_maintainer.audit.documents import Document, Finding

_MIN_WORDS = 3
_MARKUP = re.compile(r"^\s*(?:[-*+]|\d+[.)])\s+|[*_`]|[.!\s]{1,20}$")


def loaded_with(document: Document, documents: list[Document]) -> list[Document]:
    """The document and all that it imports, which Claude is given together."""
    by_path = {other.path: other for other in documents}
    group = {document.path: document}
    pending = [document]
    for member in pending:
        for name in (name for line in member.lines for name in line.imports):
            if (path := member.resolve(name)) in by_path and path not in group:
                group[path] = by_path[path]
                pending.append(by_path[path])
    return pending


def repeated_lines(group: list[Document]) -> Iterator[Finding]:
    first_seen: dict[str, tuple[str, int]] = {}
    for document in group:
        for line in document.lines:
            words = _MARKUP.sub("", line.text).lower().split()
            is_statement = line.language is None and not line.text.lstrip().startswith(
                ("#", "|", "<")
            )
            # A label such as "Run the tests:" rightly comes back in each section.
            if (
                line.is_ignored
                or not is_statement
                or len(words) < _MIN_WORDS
                or words[-1].endswith(":")
            ):
                continue
            path, number = first_seen.setdefault(" ".join(words), (document.path, line.number))
            if (path, number) != (document.path, line.number):
                place = f"line {number}" if path == document.path else f"{path}:{number}"
                yield document.finding(line, "repeat", f"repeats {place}")


def size(group: list[Document]) -> int:
    return sum(len(document.lines) for document in group)


def over_budget(group: list[Document], budget: int) -> Iterator[Finding]:
    path, total = group[0].path, size(group)
    if total > budget:
        counted = f"{total} lines" + (" with its imports" if group[1:] else "")
        yield Finding(path, 1, "size", f"{counted}, {total - budget} over the budget of {budget}")
