"""Python imports that fail on a machine with only the standard library and the plugin."""

import posixpath
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from hookshelf.findings import Finding, Location, did_you_mean, error, warning
from hookshelf.validate.folder import Folder
from hookshelf.validate.launches import Launch
from hookshelf.validate.python_versions import STANDARD_MODULES
from hookshelf.validate.source import Source

_IMPORT = re.compile(
    r"^[ \t]*(?:from +([\w.]+) +import +(\([^)]*\)|[^\n#;]+)|import +([\w., ]+))", re.MULTILINE
)
_FOR_TYPE_CHECKERS = re.compile(
    r"^if (?:\w+\.)?TYPE_CHECKING:.*\n(?:[ \t].*\n|\r?\n)*", re.MULTILINE
)
_EDITS_PATH = re.compile(r"sys\.path\b|addsitedir")
_SYNC = "Run `scripts/hookshelf.sh sync`."
# Python has loaded these before it looks in the script's folder.
_PRELOADED = {*sys.builtin_module_names, "os", "io", "abc", "codecs", "site", "stat"}


@dataclass(frozen=True)
class Import:
    module: str
    names: tuple[str, ...]
    match: re.Match[str]


def reached_modules(entry: Source, plugin: Folder) -> list[Source]:
    """The script, and each Python file of the plugin that it imports, directly or not."""
    if entry.file not in plugin.reached:
        plugin.reached[entry.file] = list(_reach(entry, plugin, optional=True).values())
    return plugin.reached[entry.file]


def _reach(entry: Source, plugin: Folder, *, optional: bool) -> dict[Path, Source]:
    """`optional` also follows the imports that have a fallback."""
    reached = {entry.file: entry}
    pending = [entry] if entry.language == "python" else []
    while pending:
        source = pending.pop()
        for statement in _open_imports(source, plugin):
            for file in _files(statement, source, entry, plugin):
                if file not in reached and (optional or source.surely_runs(statement.match)):
                    reached[file] = plugin.source(file)
                    pending.append(reached[file])
    return reached


def own_modules(entry: Source, plugin: Folder) -> list[Source]:
    """Those that are not vendored."""
    vendor = str(plugin.root / "vendor")
    _, *modules = reached_modules(entry, plugin)
    return [entry, *(module for module in modules if not str(module.file).startswith(vendor))]


def check_imports(entry: Source, plugin: Folder, *, packages: bool) -> Iterator[Finding]:
    """`packages`: whatever starts the script may bring third-party packages."""
    needed = cache(lambda: _reach(entry, plugin, optional=False))
    for source in reached_modules(entry, plugin):
        for statement in _open_imports(source, plugin):
            for finding in _check_import(statement, source, entry, plugin, packages):
                if source.surely_runs(statement.match) and source.file in needed():
                    yield finding


def check_isolation(launch: Launch, script: Source, plugin: Folder) -> Iterator[Finding]:
    flags = launch.flags if launch.language else script.shebang
    isolated = any(re.fullmatch(r"-[A-Za-z]*[IP][A-Za-z]*", flag) for flag in flags)
    if isolated and not _EDITS_PATH.search(script.text):
        for module in reached_modules(script, plugin)[1:2]:
            problem = f"With `-I`, Python does not find {module.file.name} beside this script."
            fix = "Drop the flag, or put the script's folder on `sys.path`."
            yield error(Location(script.file), "import", problem, fix)


def _open_imports(source: Source, plugin: Folder) -> list[Import]:
    """Those that do not plainly go to the standard library."""
    return [
        statement
        for statement in _imports(source.text)
        if statement.module not in STANDARD_MODULES or statement.module in plugin.python_homes
    ]


@cache
def _imports(text: str) -> list[Import]:
    """Found in the text, since parsing every file would take most of a run. What looks wrong is
    then confirmed in the syntax tree."""
    text = _FOR_TYPE_CHECKERS.sub(lambda block: " " * (len(block[0]) - 1) + "\n", text)
    found = []
    for match in _IMPORT.finditer(text):
        listed = re.sub(r"#.*|[()\\]", "", match[2] or match[3]).split(",")
        names = tuple(item.split()[0] for item in listed if item.strip())
        if match[1]:
            found.append(Import(match[1], names, match))
        else:
            found += [Import(name, (), match) for name in names]
    return found


def _stem(module: str, source: Source, entry: Source, plugin: Folder) -> str | None:
    """Where the module would be, from the plugin's root and without `.py`, if it is its own."""
    name = module.lstrip(".")
    if dots := len(module) - len(name):
        package = posixpath.join(plugin.relative(source.file), *[".."] * dots)
        return posixpath.normpath(posixpath.join(package, *name.split(".")))
    top, tail = name.partition(".")[0], name.replace(".", "/")
    beside = plugin.relative(entry.file).rpartition("/")[0]
    homes = plugin.python_homes.get(top, [])
    if beside in homes and top not in _PRELOADED:
        return posixpath.join(beside, tail)
    if homes and top not in STANDARD_MODULES and plugin.extends_python_path:
        return posixpath.join(min(homes, key=len), tail)
    return None


def _files(statement: Import, source: Source, entry: Source, plugin: Folder) -> list[Path]:
    stem = _stem(statement.module, source, entry, plugin)
    if stem is None:
        return []
    paths = _candidates(stem, statement.names)
    return [plugin.python_files[path] for path in paths if path in plugin.python_files]


@cache
def _candidates(stem: str, names: tuple[str, ...]) -> list[str]:
    """The module, the names from it that may be modules, and the packages above it."""
    stems = [stem, *(f"{stem}/{name}" for name in names)]
    packages = [stem[:index] for index, char in enumerate(stem) if char == "/"]
    return [f"{s}.py" for s in stems] + [f"{s}/__init__.py" for s in (*stems, *packages)]


def _check_import(
    statement: Import, source: Source, entry: Source, plugin: Folder, packages: bool
) -> Iterator[Finding]:
    module = statement.module
    top = module.partition(".")[0]
    stem = _stem(module, source, entry, plugin)
    if not top and source is entry:
        problem = "A script that is started by its path has no package, so this import fails."
        yield error(source.at(statement.match), "import", problem, "Import it without the dot.")
    elif stem is None and top not in STANDARD_MODULES and not packages:
        problem = f"`{top}` is neither in the standard library nor found in the plugin."
        known = [*STANDARD_MODULES, *plugin.python_homes.keys() - {top}]
        fix = "An install runs no pip: use the standard library, or put the code beside the script."
        fix = _SYNC if top == "hookkit" else f"{did_you_mean(top, known, '')} {fix}".strip()
        yield (error if plugin.house else warning)(
            source.at(statement.match), "import", problem, fix
        )
    elif stem and top in STANDARD_MODULES and f"{stem}.py" in plugin.python_files:
        problem = f"This imports the plugin's {stem}.py, which hides the standard library's."
        yield warning(source.at(statement.match), "import", problem, "Rename the file.")
    elif stem:
        for missing in _missing_parts(statement, stem, plugin):
            problem = f"The plugin has no `{missing}`, so this import fails."
            fix = _SYNC if top == "hookkit" else "Add it, or mend the name."
            yield error(source.at(statement.match), "import", problem, fix)


def _missing_parts(statement: Import, stem: str, plugin: Folder) -> Iterator[str]:
    file = plugin.python_files.get(f"{stem}.py") or plugin.python_files.get(f"{stem}/__init__.py")
    if file is None and not plugin.has(stem):
        yield statement.module
        return
    text = plugin.source(file).text if file else ""
    if "import *" in text or "__getattr__" in text:
        return
    for name in statement.names:
        places = (f"{stem}/{name}.py", f"{stem}/{name}")
        if name != "*" and name not in text and not any(map(plugin.has, places)):
            yield f"{statement.module}.{name}"
