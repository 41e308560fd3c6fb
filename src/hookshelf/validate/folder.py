"""A plugin as it lies on disk, and what the checks learn about it."""

import os
import posixpath
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from hookshelf.validate.documents import Node
from hookshelf.validate.source import Source

_NOT_SHIPPED = {".git", ".venv", "__pycache__", "node_modules"}


@dataclass
class Folder:
    """`house` turns on this repository's own rules; `entry` is the plugin's catalog entry."""

    root: Path
    manifest: Node
    entry: Node
    house: bool = False
    skills: set[str] = field(default_factory=set)
    servers: set[str] = field(default_factory=set)
    # The `hooks` objects and the monitors, wherever they are declared.
    hooks: list[Node] = field(default_factory=list)
    monitors: list[Node] = field(default_factory=list)
    # The Python files that are started, and whether by a plain interpreter with no packages.
    entry_points: dict[str, bool] = field(default_factory=dict)
    reached: dict[Path, dict[str, Source]] = field(default_factory=dict)
    _sources: dict[str, Source] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.manifest["name"].text or self.entry["name"].text or self.root.name

    @property
    def options(self) -> dict[str, Node]:
        channels = [channel["userConfig"] for channel in self.manifest["channels"].elements()]
        declared = (self.entry["userConfig"], self.manifest["userConfig"], *channels)
        return {key: option for node in declared for key, option in node.members().items()}

    @cached_property
    def paths(self) -> dict[str, os.DirEntry[str]]:
        """Every file, folder and link, by its relative path in its true letter case."""
        found = {}
        pending = [("", str(self.root))]
        while pending:
            prefix, folder = pending.pop()
            with os.scandir(folder) as entries:
                for entry in entries:
                    found[prefix + entry.name] = entry
                    if entry.is_dir(follow_symlinks=False) and entry.name not in _NOT_SHIPPED:
                        pending.append((f"{prefix}{entry.name}/", entry.path))
        return dict(sorted(found.items()))

    @cached_property
    def files(self) -> list[str]:
        return [
            path
            for path, entry in self.paths.items()
            if (os.path.isfile(entry) if entry.is_symlink() else entry.is_file())
        ]

    @cached_property
    def python_files(self) -> set[str]:
        return {file for file in self.files if file.endswith(".py")}

    @cached_property
    def python_homes(self) -> dict[str, list[str]]:
        """For each name that can be imported, the folders from which it can."""
        homes: dict[str, list[str]] = {}
        for name, folder in sorted({home for file in self.python_files for home in _homes(file)}):
            homes.setdefault(name, []).append(folder)
        return homes

    @cached_property
    def extends_python_path(self) -> bool:
        """Whether a command or script may let Python import from other folders of the plugin."""
        if "PYTHONPATH" in str([node.value for node in self.hooks + self.monitors]):
            return True
        scripts = (
            f for f in self.files if f.endswith((".py", ".sh")) and not f.startswith("tests/")
        )
        texts = (self.source(file).text for file in scripts)
        return any("sys.path" in text or "PYTHONPATH" in text for text in texts)

    def declared(self, key: str) -> list[Node]:
        """What the manifest and the catalog entry give for a kind of component."""
        holders = (self.manifest, self.manifest["experimental"], self.entry)
        return [
            holder[key] for holder in holders if key in holder and holder[key].value is not None
        ]

    def declared_paths(self, key: str) -> list[str]:
        nodes = (node for value in self.declared(key) for node in value.one_or_many())
        return [posixpath.normpath(node.text) for node in nodes if node.text]

    def relative(self, file: Path) -> str:
        return str(file)[len(str(self.root)) + 1 :].replace(os.sep, "/")

    def has(self, relative: str) -> bool:
        """Whether the path is there on Linux, even if this disk ignores letter case."""
        if relative == "." or relative in self.paths:
            return True
        miscased = relative.lower() in self._lower_case_paths
        return not miscased and os.path.exists(f"{self.root}/{relative}")

    @cached_property
    def _lower_case_paths(self) -> set[str]:
        return set(map(str.lower, self.paths))

    def source(self, relative: str) -> Source:
        if relative not in self._sources:
            self._sources[relative] = Source.read(f"{self.root}/{relative}")
        return self._sources[relative]


@cache
def _homes(file: str) -> list[tuple[str, str]]:
    """The module and each package above it, with the folder that holds it."""
    parts = file.removesuffix(".py").split("/")
    return [(name, "/".join(parts[:depth])) for depth, name in enumerate(parts)]
