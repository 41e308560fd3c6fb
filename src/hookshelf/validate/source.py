"""A script's text, searchable without its comments."""

import ast
import os
import re
import sys
import warnings
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from hookshelf.findings import Location
from hookshelf.validate.documents import MAX_BYTES

_STRING_OR_COMMENT = re.compile(
    r"#.*"
    r'|"""(?:[^\\]|\\[\s\S])*?"""|"(?:[^"\\\n]|\\[\s\S])*"'
    r"|'''(?:[^\\]|\\[\s\S])*?'''|'(?:[^'\\\n]|\\[\s\S])*'"
)
_COMMENT_LINE = re.compile(r"^[ \t]*(?:#|//|/\*|\* ).*", re.MULTILINE)
_SUFFIXES = {
    **{".py": "python", ".sh": "shell", ".bash": "shell", ".ps1": "powershell", ".rb": "ruby"},
    **dict.fromkeys((".js", ".mjs", ".cjs", ".ts"), "javascript"),
}
_INTERPRETERS = {
    "python": r"python[\d.]*",
    "shell": r"(ba|da|z|k)?sh|source|\.",
    "javascript": r"node",
    "ruby": r"ruby",
}
_CONDITIONS = ("TYPE_CHECKING", "version_info", "hasattr", "platform", "os.name", "find_spec")


def language_of_name(path: str) -> str | None:
    return _SUFFIXES.get(os.path.splitext(path)[1])


@cache
def language_of_program(name: str) -> str | None:
    return next((key for key, names in _INTERPRETERS.items() if re.fullmatch(names, name)), None)


@dataclass
class Source:
    """`line` is set for a command that is written inside a JSON file."""

    path: str | Path
    text: str
    line: int = 0

    @classmethod
    def read(cls, file: str | Path) -> "Source":
        with open(file, "rb", buffering=0) as stream:
            # `read` sets aside as much memory as it is asked for.
            size = min(os.fstat(stream.fileno()).st_size, MAX_BYTES)
            text = stream.read(size).decode("utf-8", "replace")
        # The copies of a vendored file become one string, which caches find without comparing.
        return cls(file, sys.intern(text))

    @cached_property
    def file(self) -> Path:
        """Made on demand, since making a Path takes as long as reading the file."""
        return Path(self.path)

    @cached_property
    def shebang(self) -> list[str]:
        return self.text.partition("\n")[0][2:].split() if self.text.startswith("#!") else []

    @cached_property
    def interpreter(self) -> str:
        """The name of the program that the shebang starts."""
        names = (word.rpartition("/")[2] for word in self.shebang if not re.match(r"-|\w+=", word))
        return next((name for name in names if name != "env"), "")

    @cached_property
    def language(self) -> str | None:
        return language_of_name(self.file.name) or language_of_program(self.interpreter)

    @cached_property
    def code(self) -> str:
        """The text with comments, and Python's docstrings, blanked out."""
        if self.language == "python":
            return _STRING_OR_COMMENT.sub(self._without_prose, self.text)
        return _COMMENT_LINE.sub(_blank, self.text)

    @cached_property
    def bare_code(self) -> str:
        """The text with all strings blanked out as well."""
        return _STRING_OR_COMMENT.sub(_blank, self.text)

    @cached_property
    def tree(self) -> ast.Module:
        """The Python syntax tree; an empty one if it does not parse, which ruff reports."""
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                return ast.parse(self.text.removeprefix("\ufeff"))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return ast.Module([], [])

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return list(ast.walk(self.tree))

    def find(self, pattern: str) -> Iterator[re.Match[str]]:
        """Matches outside comments. Most files have none at all, and are spared the blanking."""
        if re.search(pattern, self.text, re.MULTILINE):
            yield from re.finditer(pattern, self.code, re.MULTILINE)

    def has(self, pattern: str) -> bool:
        return next(self.find(pattern), None) is not None

    def at(self, match: re.Match[str], group: int = 0) -> Location:
        line = self.line or bisect_right(self._line_starts, match.start(group))
        return Location(self.file, line)

    def surely_runs(self, match: re.Match[str]) -> bool:
        """Whether matched Python is code, with no fallback or test of the platform around it."""
        return (
            bool(self.bare_code[match.start() : match.end()].strip())
            and self.at(match).line not in self._guarded_lines
        )

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(newline.end() for newline in re.finditer("\n", self.text))]

    @cached_property
    def _guarded_lines(self) -> set[int]:
        guards = (node for node in self.nodes if isinstance(node, ast.stmt | ast.expr))
        spans = (range(g.lineno, (g.end_lineno or 0) + 1) for g in guards if _is_guard(g))
        return {line for span in spans for line in span}

    def _without_prose(self, match: re.Match[str]) -> str:
        before = self.text[max(match.start() - 200, 0) : match.start()].rpartition("\n")[2]
        docstring = match[0].startswith(('"""', "'''")) and before.strip("\ufeff \tr") == ""
        return _blank(match) if docstring or match[0][0] == "#" else match[0]


def _blank(match: re.Match[str]) -> str:
    return "\n".join(" " * len(line) for line in match[0].split("\n"))


def _is_guard(node: ast.AST) -> bool:
    if isinstance(node, ast.If | ast.IfExp):
        return any(word in ast.unparse(node.test) for word in _CONDITIONS)
    if isinstance(node, ast.With):
        return "suppress(" in ast.unparse(node.items[0])
    if not isinstance(node, ast.Try):
        return False
    caught = " ".join(ast.unparse(h.type) if h.type else "Exception" for h in node.handlers)
    imports = any(isinstance(child, ast.Import | ast.ImportFrom) for child in node.body)
    expected = "Import|ModuleNotFound|Attribute" + ("|Exception" if imports else "")
    return re.search(expected, caught) is not None
