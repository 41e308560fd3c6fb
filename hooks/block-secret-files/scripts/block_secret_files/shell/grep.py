"""grep and its kin."""

from __future__ import annotations

import re
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Callable

from block_secret_files import searching
from block_secret_files.globs import matches_any_part
from block_secret_files.project import FOLDER, file_type
from hookkit.secrets.names import file_name
from hookkit.shell.arguments import split_arguments

if TYPE_CHECKING:
    from block_secret_files.shell.step import Content, Step
    from hookkit.shell import Word
    from hookkit.shell.arguments import Arguments

_CONTEXT = "-A -B -C --after-context --before-context --context"
_VALUED = f"{_CONTEXT} -e --regexp -f --file -m --max-count"
_GREP_VALUED = f"{_VALUED} --include --exclude --exclude-dir -d -D --label"
_RG_VALUED = (
    f"{_VALUED} -g --glob --iglob -t --type -T --type-not -r --replace -j -M -d --max-depth -E "
    "--color --sort --ignore-file --ignore"
)
_NAMES_ONLY = ("-l", "--files-with-matches", "--files-without-match", "--files")
_QUIET = ("-q", "--quiet", "--silent", "-c", "--count", "--count-matches", *_NAMES_ONLY)


class Search:
    def __init__(self, name: str, args: list[Word]) -> None:
        self.is_grep = name.endswith("grep")
        self.options = split_arguments(args, valued=_GREP_VALUED if self.is_grep else _RG_VALUED)
        has, operands = self.options.has, self.options.operands
        given = self.options.values("-e", "--regexp")
        takes_first = not given and not has("-f", "--file", "--files")
        self.places = operands[1:] if takes_first else operands
        self.pattern = _pattern(name, self.options, operands[:1] if takes_first else given)
        self.lists_names = has(*_NAMES_ONLY) or (self.is_grep and has("-L"))
        self.is_quiet = self.lists_names or has(*_QUIET)
        self.is_inverted = has("-v", "--invert-match")
        self.is_recursive = not self.is_grep or has("-r", "-R", "--recursive")

    def shown(self, content: Content) -> Content:
        options = self.options
        has_count = any(name[1:].isdigit() for name, _ in options.options)
        return [
            searching.matching(
                excerpt,
                self.pattern,
                inverted=self.is_inverted,
                only_matches=options.has("-o", "--only-matching"),
                with_context=has_count or options.has(*_CONTEXT.split(), "-z", "--passthru"),
            )
            for excerpt in content
        ]

    def selector(self, folder: str, step: Step) -> Callable[[str], bool] | None:
        """Which of a folder's files its options ask for by name, if they name any."""
        values = self.options.values
        if not self.is_grep:
            globs = [str(glob) for glob in values("-g", "--glob", "--iglob")]
            is_aimed = any(glob[:1] != "!" for glob in globs)
            return searching.selected_by(globs, folder, step.project) if is_aimed else None
        if not values("--include"):
            return None
        return lambda path: any(fnmatchcase(file_name(path), g) for g in values("--include"))

    def searches(self, path: str, step: Step) -> bool:
        """grep applies `--include` and `--exclude` to the files on its command line too."""
        selects = self.selector("", step)
        return not self.excludes(file_name(path)) and (not selects or selects(path))

    def excludes(self, path: str) -> bool:
        globs = self.options.values("--exclude", "--exclude-dir")
        globs += [g.derive(g[1:]) for g in self.options.values("-g", "--glob") if g[:1] == "!"]
        return any(matches_any_part(glob, path) for glob in globs)


def grep(step: Step) -> Content:
    search = Search(step.name, step.args)
    has_input = step.command.feeders or any(each.reads for each in step.command.redirects)
    places: list[str] = [*search.places] or ["."] * (search.is_recursive and not has_input)
    content = step.input(places)
    if search.is_quiet:
        if len(content) == len(places) == 1 and search.pattern and not search.lists_names:
            lines = search.shown(content)[0].lines
            step.command.succeeds = None if lines is None else bool(lines)
        return []
    if search.is_grep:
        content = [each for each in content if not places or search.searches(each.path, step)]
    for folder in map(step.path, places if search.is_recursive else ()):
        if folder and file_type(folder) == FOLDER:
            aimed = searching.aimed_at(step.project, folder, search.selector(folder, step))
            content += step.files(p for p in aimed if not search.excludes(p[len(folder) :]))
    return search.shown(content)


def _pattern(name: str, options: Arguments, words: list[Word]) -> re.Pattern[str] | None:
    if not words or not all(word.known for word in words) or options.has("-f", "--file", "-U"):
        return None
    is_fixed = name == "fgrep" or options.has("-F", "--fixed-strings")
    is_basic = name in ("grep", "ggrep", "zgrep") and not (
        is_fixed or options.has("-E", "-P", "--extended-regexp", "--perl-regexp")
    )
    lines = [re.escape(line) if is_fixed else line for word in words for line in word.split("\n")]
    any_case = options.has("-i", "--ignore-case", "-S", "--smart-case") or name == "ag"
    found = searching.compiled((r"\|" if is_basic else "|").join(lines), is_basic, re.I * any_case)
    if found and options.has("-x", "--line-regexp"):
        return searching.compiled(f"^(?:{found.pattern})$", flags=found.flags)
    if found and options.has("-w", "--word-regexp"):
        return searching.compiled(rf"(?<!\w)(?:{found.pattern})(?!\w)", flags=found.flags)
    return found
