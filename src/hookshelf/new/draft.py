"""The files of a new plugin: those of the template, under the new name and with no mark left."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hookshelf.marketplace import MANIFEST, TEMPLATE, Marketplace, Plugin, bundled_root
from hookshelf.new.names import package_name

_MARKED_LINE = r"^.*TODO\(template\).*\n"
_TEXT_FILES = (".py", ".json", ".md")


@dataclass
class Draft:
    kind: str
    manifest: dict[str, Any]
    files: dict[str, str]

    @property
    def name(self) -> str:
        return str(self.manifest["name"])

    def contents(self) -> dict[str, bytes]:
        manifest = json.dumps(self.manifest, indent=2, ensure_ascii=False) + "\n"
        return {path: text.encode() for path, text in {**self.files, MANIFEST: manifest}.items()}


def from_template(kind: str, name: str, marketplace: Marketplace) -> Draft:
    template = Plugin(bundled_root() / kind / TEMPLATE)
    swaps = {
        template.name: name,
        package_name(template.name): package_name(name),
        "@hookshelf": f"@{marketplace.name}",
        "-hookshelf/": f"-{marketplace.name}/",
        "scripts/test.sh": pytest_command(marketplace),
    }

    def renamed(text: str) -> str:
        return re.sub("|".join(map(re.escape, swaps)), lambda found: swaps[found[0]], text)

    files = {
        renamed(path.relative_to(template.folder).as_posix()): renamed(_unmarked(path))
        for path in sorted(template.folder.rglob("*"))
        if path.suffix in _TEXT_FILES and not path.is_relative_to(template.folder / "vendor")
    }
    author = marketplace.catalog.get("owner") or {"name": marketplace.name}
    return Draft(kind, {**template.manifest, "name": name, "author": author}, files)


def pytest_command(marketplace: Marketplace) -> str:
    is_hookshelf = (marketplace.root / "scripts/hookshelf.sh").is_file()
    return "scripts/test.sh" if is_hookshelf else "python3 -m pytest"


def _unmarked(path: Path) -> str:
    return re.sub(_MARKED_LINE, "", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
