"""Package scripts and make targets that are named and not defined."""

from __future__ import annotations

import json
import posixpath
import re
from fnmatch import fnmatchcase
from typing import Callable, Iterator

from claude_md_maintainer.audit.claims import claims
from claude_md_maintainer.audit.documents import Document, Finding, join
from claude_md_maintainer.audit.markdown import Line
from claude_md_maintainer.audit.tree import Tree
from hookkit import files, shell
from hookkit.shell.arguments import split_arguments
from hookkit.text import closest

_MAKEFILES = ("GNUmakefile", "makefile", "Makefile")
_MANAGERS = ("npm", "pnpm", "yarn", "bun")
_NAMES_A_TOOL = re.compile(r"\b(?:npm|pnpm|yarn|bun|make) ")
_IN_PROSE = re.compile(r"\b(?:npm|pnpm|yarn) run [\w:-]*\w(?![\w:*<{-])")
_TASK_NAME = re.compile(r"\w[\w:-]*\w|\w")
# `pnpm NAME` also runs built-in commands and installed programs, so only these names are sure.
_SURELY_A_SCRIPT = re.compile(r".+:.+|build|dev|test|lint|format|typecheck|type-check|start|e2e")
_RULE = re.compile(r"^([^\s#:=][^#:=\n]*)::?(?!:?=)", re.MULTILINE)
_ASSIGNMENT = re.compile(r"^(\w+) *[:?+]?= *([^#\n]*)", re.MULTILINE)
_INCLUDE = re.compile(r"^[-s]?include +(.+)", re.MULTILINE)
_ANY = "*"


class Tasks:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._defined: dict[str, set[str]] = {}
        self._packages = tree.own("package.json")
        self._makefiles = tree.own(*_MAKEFILES)

    def missing(self, document: Document) -> Iterator[Finding]:
        for line in claims(document):
            for folder, command in _commands(line):
                place = None if folder is None else join(document.scope, folder)
                check = self._check_make if command.name == "make" else self._check_script
                for kind, message in check(command, place, document.scope):
                    yield document.finding(line, kind, message)

    def _check_script(
        self, command: shell.Command, place: str | None, scope: str
    ) -> Iterator[tuple[str, str]]:
        valued = "-w --workspace -F --filter -C --dir --prefix --cwd"
        given = split_arguments(command.args, valued=valued)
        words = given.operands
        is_explicit = words[:1] in (["run"], ["run-script"])
        name = "".join(words[1:2] if is_explicit else words[:1])
        if not _TASK_NAME.fullmatch(name) or given.has("--if-present", "-g"):
            return
        if not (is_explicit and command.name == "npm") and not _is_script(
            command.name, name, is_explicit
        ):
            return
        if given.options:
            place, scope = None, ""
        yield from self._check("script", name, _near(self._packages, place, scope), self._scripts)

    def _check_make(
        self, command: shell.Command, place: str | None, scope: str
    ) -> Iterator[tuple[str, str]]:
        given = split_arguments(command.args, valued="-C --directory -f --file")
        if folder := given.value("-C", "--directory"):
            place = join(place or scope, folder)
        # A build folder gets its Makefile from CMake or configure.
        is_generated = self._tree.own("CMakeLists.txt", "configure.ac", "configure")
        if given.has("-f", "--file") or (is_generated and not self._makefiles):
            return
        if place and not self._tree.exists(place):
            return
        for name in given.operands:
            if _TASK_NAME.fullmatch(name) and not name.isdigit():
                near = _near(self._makefiles, place, scope)
                yield from self._check("target", name, near, self._targets)

    def _check(
        self, kind: str, name: str, manifests: list[str], read: Callable[[str], set[str]]
    ) -> Iterator[tuple[str, str]]:
        for path in manifests:
            if path not in self._defined:
                self._defined[path] = read(path)
        defined = {task for path in manifests for task in self._defined[path]}
        if name in defined or any(fnmatchcase(name, task) for task in defined if _ANY in task):
            return
        manifest = "package.json" if kind == "script" else "Makefile"
        where = f"not in {manifests[0]}" if len(manifests) == 1 else f"in no {manifest}"
        meant = closest(name, sorted(defined))
        yield kind, f"the {kind} `{name}` is {where}" + (f"; there is `{meant}`" if meant else "")

    def _scripts(self, path: str) -> set[str]:
        try:
            return set(json.loads(self._text(path)).get("scripts", ()))
        except (ValueError, AttributeError, TypeError, RecursionError):
            return {_ANY}

    def _targets(self, makefile: str) -> set[str]:
        """Make is never run. Where only make could work a name out, any name passes."""
        targets: set[str] = set()
        paths = [makefile]
        for path in paths:
            text = self._text(path).replace("\r\n", "\n").replace("\\\n", " ")
            for names in _RULE.findall(_with_variables(text)):
                targets.update(re.sub(r"\$[({].*[)}]|%", _ANY, names).split())
            for name in " ".join(_INCLUDE.findall(text)).split():
                included = join(posixpath.dirname(makefile), name)
                if "$" in name or _ANY in name:
                    targets.add(_ANY)
                elif included not in paths:
                    paths.append(included)
        return targets

    def _text(self, path: str) -> str:
        try:
            return files.read_start(str(self._tree.root / path), 4 << 20).decode(
                "utf-8-sig", "replace"
            )
        except OSError:
            return ""


def _with_variables(makefile: str) -> str:
    """Puts in the variables that are set once, so that `$(BINARY):` is a rule of one name."""
    values: dict[str, str] = {}
    for name, value in _ASSIGNMENT.findall(makefile):
        values[name] = _ANY if name in values or ":" in value else value.strip()
    return re.sub(r"(?m)^\$[({](\w+)[)}]", lambda use: values.get(use[1], use[0]), makefile)


def _commands(line: Line) -> Iterator[tuple[str | None, shell.Command]]:
    """Each call of make or a package manager, with the folder that the same line changed to."""
    for code in [*line.code, *_IN_PROSE.findall(line.prose)]:
        if len(code) > 1000 or not _NAMES_A_TOOL.search(code):
            continue
        # `<name>` is a placeholder here, and no redirection.
        code = re.sub(r"<[\w -]+>", "$PLACEHOLDER", re.sub(r"^[$>] ", "", code))
        folder = None
        try:
            for command in shell.commands(code, None):
                if command.name == "cd" and command.args:
                    folder, command.succeeds = join(folder or "", command.args[0]), True
                elif command.name in (*_MANAGERS, "make"):
                    yield folder, command
        except shell.TooComplex:
            continue


def _is_script(manager: str, name: str, is_explicit: bool) -> bool:
    if manager == "npm":
        return name == "test"
    if manager == "bun" and not is_explicit and name in ("test", "build"):
        return False
    return (manager == "pnpm" and is_explicit) or bool(_SURELY_A_SCRIPT.fullmatch(name))


def _near(manifests: list[str], place: str | None, scope: str) -> list[str]:
    """The named folder's manifest, or else those above and below the document, or else all."""
    folders = {path: posixpath.dirname(path) for path in manifests}
    if exact := [path for path in manifests if (folders[path] or ".") == place]:
        return exact
    below = [path for path in manifests if f"{folders[path]}/".startswith(f"{scope}/")]
    if place or not scope or not below:
        return manifests
    return below + [
        path for path in manifests if scope.startswith(posixpath.join(folders[path], ""))
    ]
