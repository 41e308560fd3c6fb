"""Python imports that fail on a machine with only the standard library and the plugin."""

import posixpath
import re
import sys
from collections.abc import Iterator
from functools import cache

from hookshelf.findings import Finding, Location, did_you_mean, error, warning
from hookshelf.validate.folder import Folder
from hookshelf.validate.import_statements import Import, imports_in
from hookshelf.validate.launches import Launch
from hookshelf.validate.python_versions import STANDARD_MODULES
from hookshelf.validate.source import Source

_EDITS_PATH = re.compile(r"sys\.path\b|addsitedir")
_SYNC = "Run `scripts/hookshelf.sh sync`."
# Python has loaded these before it looks in the script's folder.
_PRELOADED = {*sys.builtin_module_names, "os", "io", "abc", "codecs", "site", "stat"}


def own_modules(entry: Source, plugin: Folder) -> list[Source]:
    """The script, and each file that it imports, directly or not, unless that is vendored."""
    _, *modules = _reached(entry, plugin).items()
    return [entry, *(source for file, source in modules if not file.startswith("vendor/"))]


def check_imports(entry: Source, plugin: Folder, *, packages: bool) -> Iterator[Finding]:
    """`packages`: whatever starts the script may bring third-party packages."""
    needed = cache(lambda: _reach(entry, plugin, optional=False))
    start = plugin.relative(entry.file)
    for file, source in _reached(entry, plugin).items():
        for statement in _open_imports(source, plugin):
            stem = _stem(statement.module, file, start, plugin)
            for finding in _check_import(statement, stem, source, entry, plugin, packages):
                if source.surely_runs(statement.match) and file in needed():
                    yield finding


def check_isolation(launch: Launch, script: Source, plugin: Folder) -> Iterator[Finding]:
    flags = launch.flags if launch.language else script.shebang
    isolated = any(re.fullmatch(r"-[A-Za-z]*[IP][A-Za-z]*", flag) for flag in flags)
    if isolated and not _EDITS_PATH.search(script.text):
        for module in list(_reached(script, plugin).values())[1:2]:
            problem = f"With `-I`, Python does not find {module.file.name} beside this script."
            fix = "Drop the flag, or put the script's folder on `sys.path`."
            yield error(Location(script.file), "import", problem, fix)


def _reached(entry: Source, plugin: Folder) -> dict[str, Source]:
    if entry.file not in plugin.reached:
        plugin.reached[entry.file] = _reach(entry, plugin, optional=True)
    return plugin.reached[entry.file]


def _reach(entry: Source, plugin: Folder, *, optional: bool) -> dict[str, Source]:
    """The script and the plugin's files that it imports; if `optional`, even with a fallback."""
    start = plugin.relative(entry.file)
    reached = {start: entry}
    pending = [start] if entry.language == "python" else []
    while pending:
        importer = pending.pop()
        source = reached[importer]
        for statement in _open_imports(source, plugin):
            stem = _stem(statement.module, importer, start, plugin)
            for file in _candidates(stem, statement.names) if stem else ():
                is_new = file in plugin.python_files and file not in reached
                if is_new and (optional or source.surely_runs(statement.match)):
                    reached[file] = plugin.source(file)
                    pending.append(file)
    return reached


def _open_imports(source: Source, plugin: Folder) -> list[Import]:
    """Those that do not plainly go to the standard library."""
    return [
        statement
        for statement in imports_in(source.text)
        if statement.module not in STANDARD_MODULES or statement.module in plugin.python_homes
    ]


def _stem(module: str, importer: str, start: str, plugin: Folder) -> str | None:
    """Where the module would be, from the plugin's root and without `.py`, if it is its own.

    `start` is the script that Python was given.
    """
    name = module.lstrip(".")
    if dots := len(module) - len(name):
        package = posixpath.join(importer, *[".."] * dots)
        return posixpath.normpath(posixpath.join(package, *name.split(".")))
    top = name.partition(".")[0]
    homes = plugin.python_homes.get(top, [])
    home = start.rpartition("/")[0]
    if home not in homes or top in _PRELOADED:
        if not homes or top in STANDARD_MODULES or not plugin.extends_python_path:
            return None
        home = min(homes, key=len)
    return f"{home}/{name.replace('.', '/')}".lstrip("/")


@cache
def _candidates(stem: str, names: tuple[str, ...]) -> list[str]:
    """The module, the names from it that may be modules, and the packages above it."""
    stems = [stem, *(f"{stem}/{name}" for name in names)]
    packages = [stem[:index] for index, char in enumerate(stem) if char == "/"]
    return [f"{s}.py" for s in stems] + [f"{s}/__init__.py" for s in (*stems, *packages)]


def _check_import(
    statement: Import,
    stem: str | None,
    source: Source,
    entry: Source,
    plugin: Folder,
    packages: bool,
) -> Iterator[Finding]:
    top = statement.module.partition(".")[0]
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
    file = f"{stem}.py" if f"{stem}.py" in plugin.python_files else f"{stem}/__init__.py"
    if file not in plugin.python_files and not plugin.has(stem):
        yield statement.module
        return
    text = plugin.source(file).text if file in plugin.python_files else ""
    for name in _not_defined(statement.names, text):
        if not plugin.has(f"{stem}/{name}.py") and not plugin.has(f"{stem}/{name}"):
            yield f"{statement.module}.{name}"


@cache
def _not_defined(names: tuple[str, ...], text: str) -> list[str]:
    absent = [name for name in names if name != "*" and name not in text]
    return [] if absent and ("import *" in text or "__getattr__" in text) else absent
