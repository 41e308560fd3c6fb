"""Picks a file's tools from the nearest folder that names any."""

from __future__ import annotations

from project_checks.tools.table import FORMATS, LINTS, ROWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from project_checks.tools.folder import Folder
    from project_checks.tools.table import Row

_SCRIPT_NAMES: dict[str, tuple[str, ...]] = {
    FORMATS: ("format", "fmt", "prettier", "cs-fix", "csfix", "php-cs-fixer", "fix"),
    LINTS: ("lint",),
}
_SCRIPT, _SIGN, _HINT, _DEPENDENCY = range(4)


class Choice:
    """A tool, the folder in which it runs, the reason for it, and the options of its script."""

    def __init__(self, row: Row, folder: Folder, reason: str, options: list[str]) -> None:
        self.row = row
        self.folder = folder
        self.reason = reason
        self.options = options


def choose(extension: str, folders: list[Folder]) -> list[Choice]:
    """At most one formatter, then the linters. `folders` start at the file and lead upwards."""
    rows = [row for row in ROWS if extension in row.extensions.split()]
    formatters = _nearest([row for row in rows if row.job == FORMATS], folders, extension)
    return formatters[:1] + _nearest([row for row in rows if row.job == LINTS], folders, extension)


def _nearest(rows: list[Row], folders: list[Folder], extension: str) -> list[Choice]:
    for folder in folders:
        if found := [evidence for row in rows if (evidence := _evidence(row, folder, extension))]:
            best = min(rank for rank, _ in found)
            return [choice for rank, choice in found if rank == best]
    return []


def _evidence(row: Row, folder: Folder, extension: str) -> tuple[int, Choice] | None:
    names = _SCRIPT_NAMES[row.job]
    if row.formats and [other.name for other in ROWS].count(row.name) == 1:
        names += _SCRIPT_NAMES[LINTS]  # As in "lint": "prettier --check .".
    # "format" counts before "format:check", and both before "lint".
    scripts = sorted(folder.scripts(), key=lambda s: (not s[1].startswith(names[0]), len(s[1])))
    for manifest, name, words in scripts:
        args = _arguments(row, words) if name.startswith(names) else None
        if args is not None and not _is_for_other_files(args, extension):
            reason = f'the "{name}" script in {manifest}'
            return _SCRIPT, Choice(row, folder, reason, _options(row, args))
    if file := folder.showing(row.signs):
        return _SIGN, Choice(row, folder, file, [])
    if folder.showing(row.rivals):
        return None
    if file := folder.showing(row.hints):
        return _HINT, Choice(row, folder, file, [])
    if row.formats and (file := _dependency(row, folder)):
        return _DEPENDENCY, Choice(row, folder, f"a dependency in {file}", [])
    return None


def _dependency(row: Row, folder: Folder) -> str | None:
    if row.package:
        return None if folder.npm_range(row.package) is None else "package.json"
    requirement = folder.python_requirement(row.name)
    return requirement[0] if requirement else None


def _arguments(row: Row, words: list[str]) -> list[str] | None:
    """What a script passes to the tool, or None if it does not call it."""
    for index, word in enumerate(words):
        program = word.rpartition("/")[2].partition("@")[0]
        if program == row.name and words[index - 1 : index] != ["run"]:
            rest = [*words[index + 1 :], "&&"]
            return rest[: min(rest.index(end) for end in ("&&", "||", ";", "|") if end in rest)]
    return None


def _is_for_other_files(args: list[str], extension: str) -> bool:
    """As `prettier --write "**/*.{md,yml}"` is, in a project whose code Biome formats."""
    endings = [word.rpartition("*.")[2] for word in args if "*." in word and word[0] != "!"]
    kinds = [kind for ending in endings for kind in ending.strip("{}").split(",")]
    return bool(kinds) and all(kind.isalnum() and f".{kind}" != extension for kind in kinds)


def _options(row: Row, args: list[str]) -> list[str]:
    known = row.options.split()
    taken = []
    for word, following in zip(args, [*args[1:], ""]):
        name, equals, _ = word.partition("=")
        if f"{word}=" in known:
            taken += [word, following]
        elif name + equals in known:
            taken.append(word)
    return taken
