"""Paths, links and imports that lead nowhere."""

from __future__ import annotations

import posixpath
import re
from typing import Iterator
from urllib.parse import unquote

from claude_md_maintainer.audit.claims import claims
from claude_md_maintainer.audit.documents import Document, Finding, join
from claude_md_maintainer.audit.markdown import Line
from claude_md_maintainer.audit.tree import Tree
from claude_md_maintainer.tables import word_set

_EXTENSIONS = word_set(
    "py pyi js jsx mjs cjs ts tsx mts vue svelte astro rb php go rs java kt swift c h cc cpp hpp "
    "cs ex exs sh ps1 sql md mdx rst txt json jsonc yml yaml toml ini cfg xml html css scss proto "
    "graphql prisma tf gradle dart lua"
)
_MADE_LATER = word_set(
    "node_modules dist build out target coverage tmp temp logs venv .venv .git .next vendor "
    "__pycache__ .cache CLAUDE.local.md settings.local.json claude-md-inbox.md"
)
_BRANCH_KINDS = ("feat", "feature", "fix", "bugfix", "hotfix", "chore", "release", "refactor")
_PATH = re.compile(r"(?:\.{1,2}/)*\.?\w[\w.-]*(?:/[\w.@+-]+)*/?")
_POSITION = re.compile(r"(?::\d[\d:,-]*|::[\w:]+|#[\w-]+|:\w+(?:\(\))?)$")
_PLACEHOLDER = re.compile(
    r"(?i)(?:^|[/_.-])(?:foo|bar|baz|x{1,4}|n{3,4}|yyyy\w*|your\w*|my|some\w*|name)(?:$|[/_.-])"
    r"|path/to|\.\.\.|(?-i:(?:My|Your|Foo|Xxx)[A-Z.]|[a-z]Name(?:Here)?\b)"
)
_RUNS_A_FILE = re.compile(
    r"(?:^|&& |\$ )(?:(?:python3?|node|bash|sh|tsx|ruby|php|source|uv run) +(\S+/\S+)|(\./\S+))"
)


def missing_paths(tree: Tree, document: Document) -> list[Finding]:
    missing = [
        (line, name, {join(base, name) for base in (document.scope, document.folder, "")})
        for line in claims(document)
        for name in dict.fromkeys(_missing_in(tree, document, line))
    ]
    ignored = tree.ignored({path for _, _, paths in missing for path in paths})
    return [
        document.finding(line, "path", f"`{name}` does not exist{_hint(tree, name)}")
        for line, name, paths in missing
        if not paths & ignored
    ]


def missing_imports(tree: Tree, document: Document) -> list[Finding]:
    missing = [
        (line, name)
        for line in document.lines
        for name in set(() if line.is_ignored else line.imports)
        if _imports_a_project_file(name) and not tree.exists(document.resolve(name))
    ]
    ignored = tree.ignored({document.resolve(name) for _, name in missing})
    return [
        document.finding(line, "import", f"`@{name}` imports nothing{_hint(tree, name)}")
        for line, name in missing
        if document.resolve(name) not in ignored
    ]


def _imports_a_project_file(name: str) -> bool:
    """`@types/node` and `@alice` are no files, and each person has their own home."""
    is_file = _has_extension(name) or name.startswith(("./", "../")) or name == "README"
    return is_file and not name.startswith(("~", "/"))


def _missing_in(tree: Tree, document: Document, line: Line) -> Iterator[str]:
    for link in line.links:
        name = unquote(link.partition("#")[0].partition("?")[0])
        is_local = _is_checkable(document, name.replace(" ", "_"))
        if is_local and (_has_extension(name) or "/" in name) and not _found(tree, document, name):
            yield name
    for mention in _mentions(line):
        name = _POSITION.sub("", mention) if len(mention) < 300 else ""
        is_missing = _is_checkable(document, name) and not _found(tree, document, name)
        if is_missing and _is_meant_as_path(tree, document, name):
            yield name


def _mentions(line: Line) -> Iterator[str]:
    for code in line.code:
        if line.language is None and " " not in code:
            yield code.replace("\\", "/") if _has_extension(code) else code
        else:
            yield from (script or program for script, program in _RUNS_A_FILE.findall(code))
    for word in line.prose.split():
        word = word.strip("*\"'(),;:").rstrip(".")
        if "/" in word and _has_extension(word) and not _has_extension(word.partition("/")[0]):
            yield word


def _is_checkable(document: Document, name: str) -> bool:
    if not _PATH.fullmatch(name) or _PLACEHOLDER.search(name):
        return False
    return _MADE_LATER.isdisjoint(name.split("/")) and not _is_outside(document, name)


def _is_outside(document: Document, name: str) -> bool:
    return join(document.folder, name).startswith("..")


def _found(tree: Tree, document: Document, name: str) -> bool:
    """Authors leave out leading folders and, as in an import statement, the extension."""
    if any(tree.exists(join(base, name)) for base in (document.scope, document.folder, "")):
        return True
    tail = re.sub(r"^(?:\.{1,2}/)+", "", name).rstrip("/")
    endings = ["", *(f".{extension}" for extension in _EXTENSIONS if "/" in tail)]
    return any(tree.ending_in(tail + ending) for ending in endings)


def _is_meant_as_path(tree: Tree, document: Document, name: str) -> bool:
    """`origin/main`, `text/html` and `Node.js` look the part, so a path needs more than looks."""
    first, slash, rest = name.partition("/")
    if not slash:
        return "." in name and name in tree.former_names
    if "." in first.lstrip("."):
        return False  # a host name
    is_rooted = any(tree.exists(join(base, first)) for base in (document.scope, ""))
    if first.startswith(".") and not is_rooted:
        return posixpath.basename(name) in tree.former_names  # where some other tool keeps files
    if _has_extension(name) or name.endswith("/"):
        return bool(rest) or first.lower() not in _BRANCH_KINDS
    is_branch = first in (*_BRANCH_KINDS, "docs", "test") and "-" in rest and "/" not in rest
    return is_rooted and first != "." and not is_branch


def _has_extension(name: str) -> bool:
    return posixpath.splitext(name)[1][1:] in _EXTENSIONS


def _hint(tree: Tree, name: str) -> str:
    namesakes = tree.ending_in(posixpath.basename(name.rstrip("/")))
    return f"; there is `{namesakes[0]}`" if len(namesakes) == 1 else ""
