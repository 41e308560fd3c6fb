"""A plugin's launcher, and its copy of the hookkit modules that it reaches."""

import ast
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import hookkit
from hookshelf.errors import HookshelfError
from hookshelf.marketplace import Plugin

HOOKKIT = Path(hookkit.__file__).parent
VENDORED = "vendor/hookkit"
LAUNCHER = '''\
"""Starts the plugin. Written by `hookshelf sync`, and short because Python never caches it."""

import sys

scripts = __file__[: -len("run.py")]
sys.path[:0] = [scripts, scripts + "../vendor"]

from {package}.main import main  # noqa: E402

main()
'''


def launcher(plugin: Plugin) -> dict[Path, bytes]:
    if plugin.package is None:
        return {}
    return {plugin.folder / "scripts/run.py": LAUNCHER.format(package=plugin.package.name).encode()}


def vendored_files(plugin: Plugin) -> dict[Path, bytes]:
    """What the plugin's vendor/hookkit should hold."""
    sources = sorted(plugin.folder.glob("scripts/**/*.py"))
    reached = modules_reached(name for source in sources for name in _imports(source))
    return {
        plugin.folder / VENDORED / module.relative_to(HOOKKIT): module.read_bytes()
        for module in sorted(reached)
    }


def leftovers(plugin: Plugin, wanted: Iterable[Path]) -> list[Path]:
    """The files in vendor/hookkit that don't belong there."""
    present = (plugin.folder / VENDORED).rglob("*")
    files = {path for path in present if path.is_file() and path.parent.name != "__pycache__"}
    return sorted(files - set(wanted))


def modules_reached(imported: Iterable[str]) -> set[Path]:
    """The hookkit files that these dotted names need, directly or through each other."""
    reached: set[Path] = set()
    pending = list(imported)
    while pending:
        for module in set(_files_of(pending.pop())) - reached:
            reached.add(module)
            pending += _hookkit_imports(module)
    return reached


def runtime_imports(tree: ast.AST) -> Iterator[str]:
    """The dotted names that a module imports, in functions too, but not for type checkers alone."""
    if isinstance(tree, ast.Import):
        yield from (alias.name for alias in tree.names)
    elif isinstance(tree, ast.ImportFrom) and not tree.level:
        yield from (f"{tree.module}.{alias.name}" for alias in tree.names)
    elif isinstance(tree, ast.If) and ast.unparse(tree.test).endswith("TYPE_CHECKING"):
        for statement in tree.orelse:
            yield from runtime_imports(statement)
    else:
        for child in ast.iter_child_nodes(tree):
            if not isinstance(child, ast.expr):
                yield from runtime_imports(child)


def _imports(source: Path) -> list[str]:
    try:
        return list(runtime_imports(ast.parse(source.read_bytes(), source)))
    except (SyntaxError, ValueError) as error:
        raise HookshelfError(f"{source} is not valid Python: {error}.") from None


_hookkit_imports = cache(_imports)


@cache
def _files_of(dotted: str) -> list[Path]:
    """The module that a name refers to, and the __init__.py of each package above it."""
    top, *parts = dotted.split(".")
    if top != hookkit.__name__:
        return []
    stems = [HOOKKIT.joinpath(*parts[:depth]) for depth in range(len(parts) + 1)]
    files = [path for stem in stems for path in (stem / "__init__.py", stem.with_suffix(".py"))]
    return [path for path in files if path.is_file()]
