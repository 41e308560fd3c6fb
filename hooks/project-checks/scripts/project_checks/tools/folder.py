"""What the files of one folder say about the project's tools."""

from __future__ import annotations

from hookkit import fastjson, files
from hookkit.system import native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_MAX_BYTES = 5_000_000
_SCRIPT_MANIFESTS = ("package.json", "composer.json")


class Folder:
    def __init__(self, path: str) -> None:
        self.path = path
        self.problems: dict[str, str] = {}
        self._texts: dict[str, str] = {}
        try:
            self.names = set(native.listdir(path))
        except OSError:
            self.names = set()

    def text(self, name: str) -> str:
        """A file's text, or "" if there is none to read."""
        if name in self.names and name not in self._texts:
            try:
                content = files.read_start(f"{self.path}/{name}", _MAX_BYTES)
            except OSError:
                content = b""
            self._texts[name] = content.decode("utf-8", "replace").lstrip("\ufeff")
        return self._texts.get(name, "")

    def manifest(self, name: str, key: str) -> dict[str, Any]:
        """An object at the top of a JSON file."""
        value = self.json(name).get(key)
        return value if isinstance(value, dict) else {}

    def json(self, name: str) -> dict[str, Any]:
        try:
            value = fastjson.loads(self.text(name) or "{}")
        except (ValueError, RecursionError) as error:
            where = f"{self.path}/{name}:{getattr(error, 'lineno', 1)}"
            self.problems[name] = f"{where}: this is not valid JSON, so its tools are not seen."
            return {}
        return value if isinstance(value, dict) else {}

    def showing(self, signs: str) -> str | None:
        """The name of a file that shows one of the signs, which `Row` explains."""
        for sign in signs.split():
            name, _, start = sign.partition(":")
            if name.endswith("*"):
                name = min((n for n in self.names if n.startswith(name[:-1])), default="")
            if name in self.names and (not start or self._holds(name, start)):
                return name
        return None

    def scripts(self) -> Iterator[tuple[str, str, list[str]]]:
        """The manifest, the name and the words of each script."""
        for manifest in _SCRIPT_MANIFESTS:
            for name, script in self.manifest(manifest, "scripts").items():
                for line in script if isinstance(script, list) else [script]:
                    yield manifest, name, [word.strip("\"'") for word in str(line).split()]

    def npm_range(self, package: str) -> str | None:
        for key in ("devDependencies", "dependencies"):
            if package in (declared := self.manifest("package.json", key)):
                return str(declared[package])
        return None

    def python_requirement(self, package: str) -> tuple[str, str] | None:
        """The file that asks for a package, and what follows its name, such as "==1.2"."""
        lists = [n for n in self.names if "requirements" in n and n.endswith((".txt", ".in"))]
        for name in ["pyproject.toml", *sorted(lists)]:
            for line in self.text(name).splitlines():
                if package in line and (rest := _requirement(line, package, name)) is not None:
                    return name, rest
        return None

    def _holds(self, name: str, start: str) -> bool:
        if name.endswith(".json"):
            return start in self.json(name)
        return f"\n{start}" in "\n" + self.text(name).replace(" ", "").replace("\t", "")


def _requirement(line: str, package: str, file: str) -> str | None:
    line = line.partition("#")[0].replace(" ", "").replace("'", '"')
    if file.endswith(".toml"):
        if line.startswith(f'{package}="'):  # Poetry, where a bare version is exact.
            version = line.split('"')[1]
            return f"=={version}" if version[:1].isdigit() else version
        if "=" in line.partition('"')[0] and '=["' not in line:
            return None  # A setting, such as isort's profile = "black".
    for item in line.split('"')[1::2] if file.endswith(".toml") else [line]:
        rest = item[len(package) :]
        if item.startswith(package) and rest[:1] in "=<>~![;":
            return rest.rpartition("]")[2].partition(";")[0].rstrip("\\")
    return None
