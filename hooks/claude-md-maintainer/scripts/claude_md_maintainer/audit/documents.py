"""Finds and reads the project's instruction files."""

from __future__ import annotations

import os
import posixpath
from dataclasses import dataclass, field

from claude_md_maintainer.audit.markdown import Line, read_lines
from claude_md_maintainer.audit.tree import Tree
from hookkit import files

NAMES = ("CLAUDE.md", "CLAUDE.local.md", "AGENTS.md")
# Claude Code itself skips a larger one.
MAX_BYTES = 4 << 20
_NOT_INSTRUCTIONS = {"fixtures", "__fixtures__", "testdata", "templates", "template"}


@dataclass(frozen=True, order=True)
class Finding:
    path: str
    line: int
    kind: str
    message: str


@dataclass
class Document:
    path: str
    lines: list[Line] = field(default_factory=list)
    problem: str = ""

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.path)

    @property
    def scope(self) -> str:
        """The folder that it speaks of. Files under .claude speak of the folder above."""
        return (
            f"/{self.path}".partition("/.claude/")[0][1:]
            if ".claude/" in self.path
            else self.folder
        )

    def resolve(self, name: str) -> str:
        return name if name.startswith("~") else join(self.folder, name)

    def finding(self, line: Line, kind: str, message: str) -> Finding:
        return Finding(self.path, line.number, kind, message)


def join(folder: str, name: str) -> str:
    return posixpath.normpath(posixpath.join(folder, name))


def find_documents(tree: Tree) -> list[Document]:
    """Each file once, however many links lead to it, and the Markdown files that they import."""
    named = [path for path in tree.own(*NAMES) if _NOT_INSTRUCTIONS.isdisjoint(path.split("/"))]
    # Git may ignore these.
    usual = [*NAMES, ".claude/CLAUDE.md"]
    rules = [
        path.relative_to(tree.root).as_posix() for path in tree.root.glob(".claude/rules/**/*.md")
    ]
    pending = sorted(
        {*named, *usual, *rules}, key=lambda path: (os.path.islink(tree.root / path), path)
    )
    documents: dict[str, Document] = {}
    for path in pending:
        real = os.path.realpath(tree.root / path)
        # A link or an import that leaves the project must not get a private file quoted.
        is_inside = real.startswith(os.path.join(tree.root, ""))
        if is_inside and real not in documents and os.path.isfile(real):
            document = documents[real] = _read(path, real)
            imports = dict.fromkeys(name for line in document.lines for name in line.imports)
            pending += [document.resolve(name) for name in imports if name.endswith(".md")]
    return list(documents.values())


def _read(path: str, real: str) -> Document:
    try:
        content = files.read_start(real, MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            return Document(path, problem="it is over 4 MiB, so Claude Code skips it; shorten it")
        text = content.decode("utf-8-sig")
    except OSError as error:
        return Document(path, problem=f"it cannot be read ({error.strerror})")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        return Document(path, problem="it is not UTF-8, so it was not checked; save it as UTF-8")
    return Document(path, list(read_lines(text.replace("\r\n", "\n").replace("\r", "\n"))))
