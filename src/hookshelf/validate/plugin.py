"""All checks of plugins that hold in any marketplace."""

from collections.abc import Callable, Generator, Iterator
from itertools import product
from pathlib import Path

from hookshelf.findings import Finding, Location, error
from hookshelf.marketplace import MANIFEST
from hookshelf.validate.components import check_components
from hookshelf.validate.documents import Node, absent, load_json
from hookshelf.validate.folder import Folder
from hookshelf.validate.hook_commands import check_hook_commands
from hookshelf.validate.layout import check_layout
from hookshelf.validate.monitors import check_monitors
from hookshelf.validate.options import check_options
from hookshelf.validate.python_code import check_python, python_sources, start_lint
from hookshelf.validate.shape import check_shape
from hookshelf.validate.skills import check_skills


def open_plugin(
    root: Path, entry: Node | None = None, *, house: bool = False
) -> Generator[Finding, None, Folder]:
    file = root / MANIFEST
    manifest = (yield from load_json(file, bom_is_fatal=False)) if file.exists() else absent(file)
    yield from check_shape(manifest, "plugin")
    return Folder(root, manifest, entry or absent(file), house)


def check_plugins(
    plugins: list[Folder], marketplace: Path, *further: Callable[[Folder], Iterator[Finding]]
) -> Iterator[Finding]:
    """`further` checks of each plugin run while ruff is at work."""
    python_files: dict[Path, None] = {}
    for plugin in plugins:
        yield from _while_readable(plugin, _check_declarations(plugin, marketplace, python_files))
    linted = start_lint(list(python_files), portable=any(plugin.house for plugin in plugins))
    for plugin, check in product(plugins, (check_python, *further)):
        yield from _while_readable(plugin, check(plugin))
    yield from linted


def _check_declarations(
    plugin: Folder, marketplace: Path, python_files: dict[Path, None]
) -> Iterator[Finding]:
    """Also adds the Python files that the plugin turns out to run."""
    yield from check_layout(plugin, marketplace)
    yield from check_options(plugin)
    yield from check_components(plugin)
    yield from check_skills(plugin)
    yield from check_hook_commands(plugin)
    yield from check_monitors(plugin)
    python_files |= dict.fromkeys(source.file for source in python_sources(plugin))


def _while_readable(plugin: Folder, findings: Iterator[Finding]) -> Iterator[Finding]:
    try:
        yield from findings
    except OSError as fault:
        where = Location(Path(fault.filename or plugin.root))
        problem = f"This cannot be read ({fault.strerror}), so the plugin was checked in part."
        yield error(where, "unreadable", problem, "Make it readable.")
