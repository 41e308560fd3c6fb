"""The Python that a plugin runs: syntax, names, imports and versions."""

import ast
import json
import re
import subprocess
import warnings
from collections.abc import Iterator
from pathlib import Path

from ruff import find_ruff_bin  # type: ignore[import-untyped]

from hookshelf.errors import HookshelfError
from hookshelf.findings import Finding, Location, error
from hookshelf.validate.folder import Folder
from hookshelf.validate.imports import check_imports, own_modules
from hookshelf.validate.python_versions import check_standard_library
from hookshelf.validate.source import Source

# Only what raises when it is reached: broken format strings, misplaced statements, unbound names.
_CRASHES = (
    "E902,F404,F407,F50,F521,F524,F525,F621,F622,F633,F70,F821,F823,F901,PLE01,PLE0303,PLE1142"
)
_HARMLESS = "F504,PLE0100,PLE0101"
_TAKE_A_PATTERN = ("compile", "search", "match", "fullmatch", "findall", "finditer", "sub")
# Windows allows a command line 32,000 characters.
_FILES_PER_RUN = 150


def check_python(plugin: Folder) -> Iterator[Finding]:
    for file, plain_interpreter in plugin.entry_points.items():
        entry = plugin.source(file)
        yield from check_imports(entry, plugin, packages=not plain_interpreter)
        yield from _check_starts(entry)
        yield from _check_calls(entry)
    for source in python_sources(plugin):
        yield from check_standard_library(source, portable=plugin.house)


def python_sources(plugin: Folder) -> list[Source]:
    entries = map(plugin.source, plugin.entry_points)
    found = {source.file: source for entry in entries for source in own_modules(entry, plugin)}
    if plugin.house:
        scripts = (file for file in plugin.python_files if file.startswith("scripts/"))
        found |= {source.file: source for source in map(plugin.source, sorted(scripts))}
    return list(found.values())


def start_lint(files: list[Path], *, portable: bool) -> Iterator[Finding]:
    """Has ruff read the files: as Python 3.8 if they must be `portable`, or else as the newest.

    It starts at once, and works beside the caller until the findings are asked for.
    """
    rules = _CRASHES + (",FA102" if portable else "")
    command = [
        *(find_ruff_bin(), "check", "--isolated", "--no-cache", "--no-fix", "--exit-zero"),
        *("--output-format=json", f"--select={rules}", f"--ignore={_HARMLESS}"),
        f"--target-version={'py38' if portable else 'py314'}",
    ]
    batches = (files[i : i + _FILES_PER_RUN] for i in range(0, len(files), _FILES_PER_RUN))
    pipe = subprocess.PIPE
    return _lint_findings(
        [
            subprocess.Popen([*command, *b], stdout=pipe, stderr=pipe, encoding="utf-8")
            for b in batches
        ]
    )


def _lint_findings(runs: list[subprocess.Popen[str]]) -> Iterator[Finding]:
    unparsed = set()
    for run in runs:
        output, complaint = run.communicate()
        if run.returncode:
            raise HookshelfError(f"ruff could not check the Python files: {complaint.strip()}")
        for fault in json.loads(output):
            where = Location(Path(fault["filename"]), fault["location"]["row"])
            # After the first syntax error, the parser's other complaints follow from it.
            if where.file not in unparsed:
                yield _finding(where, fault["code"], fault["message"])
            if fault["code"] == "invalid-syntax":
                unparsed.add(where.file)


def _finding(where: Location, code: str, message: str) -> Finding:
    if code == "FA102":
        problem = "Python 3.8 cannot evaluate this annotation, so the script crashes there."
        return error(where, "python-version", problem, "Add `from __future__ import annotations`.")
    problem = f"The script crashes here: {message.rstrip('.')}."
    if "Python 3.8" in message:
        return error(where, "python-version", problem, "Use what 3.8 has.")
    return error(where, "python", problem, "Mend it, and run the script once.")


def _check_calls(entry: Source) -> Iterator[Finding]:
    for found in entry.find(r"json\.(loads\(sys\.stdin\)|load\(sys\.stdin\.read\(\))"):
        problem = "`json.load` takes a file and `json.loads` takes text, so the script crashes."
        yield error(entry.at(found), "python", problem, "Write `json.load(sys.stdin)`.")
    for call in entry.nodes if "re." in entry.text else ():
        match call:
            case ast.Call(
                ast.Attribute(ast.Name("re"), function), [ast.Constant(str(pattern)), *_]
            ) if function in _TAKE_A_PATTERN:
                verbose = re.search(r"re\.(X|VERBOSE)\b", ast.unparse(call))
                if fault := _regex_fault(pattern, re.VERBOSE if verbose else 0):
                    problem = f"This regex does not compile ({fault}), so the script crashes."
                    yield error(Location(entry.file, call.lineno), "python", problem, "Mend it.")


def _regex_fault(pattern: str, flags: int) -> str | None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            re.compile(pattern, flags)
    except (re.error, OverflowError, RecursionError) as fault:
        return str(fault)
    return None


def _check_starts(entry: Source) -> Iterator[Finding]:
    statements = entry.tree.body if "def" in entry.text else []
    defines = any(isinstance(node, ast.FunctionDef) for node in statements)
    if defines and not any(map(_acts, statements)):
        problem = "The script defines functions but calls none, so it does nothing."
        fix = 'End it with `if __name__ == "__main__": sys.exit(main())`.'
        yield error(Location(entry.file, statements[-1].lineno), "script", problem, fix)


def _acts(node: ast.stmt) -> bool:
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return bool(node.decorator_list)
    test = ast.unparse(node.test) if isinstance(node, ast.If) else ""
    if test.startswith("__name__ ==") and "'__main__'" not in test:
        return False
    calls = (child for child in ast.walk(node) if isinstance(child, ast.Call))
    # `sys.exit(main)` only prints the function.
    return any(ast.unparse(call) != "sys.exit(main)" for call in calls)
