"""Secret files as a diff or a search quotes them. History holds values that the disk has lost."""

from __future__ import annotations

from hookkit.secrets import kinds, names, values

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Iterator

    from block_secret_files.project import Project


def values_in_quoted_files(
    output: str, paths: list[str], project: Project
) -> Iterator[tuple[str, str]]:
    for path, lines in _quoted_lines(output, set(paths)).items():
        text = "\n".join(lines)
        kind = kinds.kind_by_form(names.kind_by_name(path), text, path)
        if kind and not project.exempts(project.absolute(path)):
            yield from values.secrets_in(text, path, kind)


def values_in_bare_history(output: str) -> Iterator[tuple[str, str]]:
    """The variables in a patch that a filter, a graph or a word diff has taken from their file."""
    from hookkit.text import printable

    text = printable(output)
    for mark in ("[-", "-]", "{+", "+}"):
        text = text.replace(mark, " ")
    for word in set(text.split()):
        name, _, value = word.lstrip("+-").partition("=")
        if name.isupper() and name.isidentifier() and "(" not in value:
            parts = values.secret_parts(name, value.strip("\"'"), names.SETTINGS)
            yield from ((name, part) for part in parts if any(map(str.isdigit, part)))


def _quoted_lines(output: str, paths: set[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    in_diff: list[str] | None = None
    for line in output.splitlines():
        if line.startswith(("--- ", "+++ ")):
            path = line[4:].partition("\t")[0].strip('"')
            if path != "/dev/null":
                is_secret = path.rpartition(" ")[2] in paths
                bare = path[2:] if path[1:2] == "/" else path
                in_diff = found.setdefault(bare, []) if is_secret else None
        elif in_diff is not None and line[:1] in "+- @\\":
            in_diff.append("" if line[:1] in "@\\" else line[1:])
        else:
            in_diff = None
            _add_match(line, paths, found)
    return found


def _add_match(line: str, paths: set[str], found: dict[str, list[str]]) -> None:
    """`git grep` prints `revision:path:text`, with a line number before the text if asked."""
    fields = line.split(":", 2)
    for at, field in enumerate(fields[:-1]):
        if field.rpartition(" ")[2] in paths and len(field.split()) < 4:
            text = ":".join(fields[at + 1 :])
            number, _, rest = text.partition(":")
            text = rest if number.isdigit() else text
            # An error message about the file starts with a space.
            if "=" in text or not text.startswith(" "):
                found.setdefault(field, []).append(text)
