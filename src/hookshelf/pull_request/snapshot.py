"""The marketplace as it is in one commit."""

import json
import posixpath
from functools import cached_property
from typing import Any

from hookshelf.marketplace import CATALOG, KINDS, MANIFEST
from hookshelf.pull_request.git import SUBMODULE, SYMLINK, Entry, Git


class Snapshot:
    def __init__(self, git: Git, commit: str) -> None:
        self.git = git
        self.commit = commit

    @cached_property
    def files(self) -> dict[str, Entry]:
        return self.git.files(self.commit)

    @cached_property
    def plugins(self) -> dict[str, dict[str, Entry]]:
        """The files of each plugin and template, by folder, and then by path inside it."""
        plugins: dict[str, dict[str, Entry]] = {}
        for path, entry in self.files.items():
            kind, name, inner = (*path.split("/", 2), "", "")[:3]
            if kind in KINDS and (inner or entry.mode in (SYMLINK, SUBMODULE)):
                plugins.setdefault(f"{kind}/{name}", {})[inner] = entry
        return plugins

    def content(self, path: str) -> bytes:
        return self.git.content(self.files[path]) if path in self.files else b""

    def text(self, path: str) -> str:
        return self.content(path).decode("utf-8-sig", "replace")

    def json_object(self, path: str) -> dict[str, Any]:
        """Empty if the file is missing or broken, which is for `validate` to report."""
        return as_object(parse_json(self.content(path)))

    def manifest(self, folder: str) -> dict[str, Any]:
        return self.json_object(f"{folder}/{MANIFEST}")

    def name(self, folder: str) -> str:
        return str(self.manifest(folder).get("name") or posixpath.basename(folder))

    def entries(self) -> list[dict[str, Any]]:
        return objects_in(self.json_object(CATALOG).get("plugins"))

    def entry(self, folder: str) -> dict[str, Any]:
        """The catalog's entry that installs a folder, or an empty one."""
        found = (e for e in self.entries() if posixpath.normpath(str(e.get("source"))) == folder)
        return next(found, {})

    def renamed_plugins(self) -> dict[str, Any]:
        return as_object(self.json_object(CATALOG).get("renames"))


def line_of(text: str, part: str) -> int:
    before, found, _ = text.partition(part)
    return before.count("\n") + 1 if found else 0


def parse_json(content: bytes) -> object:
    try:
        return json.loads(content)
    except (ValueError, RecursionError):
        return None


def as_object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def objects_in(value: object) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
