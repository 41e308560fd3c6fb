"""What some tools do when they walk a tree, but not when they are handed a single file."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from project_checks.tools.detect import Choice
    from project_checks.tools.folder import Folder

_BLACK_EXCLUDE = r"""(?ms)^\s*(?:extend[-_])?exclude\s*=\s*('''|\"""|'|")(.*?)(?<!\\)\1"""


def extra_arguments(choice: Choice, folders: list[Folder]) -> list[str]:
    if choice.row.name == "prettier":
        found = [f"{f.path}/.prettierignore" for f in folders if ".prettierignore" in f.names]
        return [f"--ignore-path={path}" for path in reversed(found)]
    if choice.row.name == "rustfmt":
        return _rust_edition(folders)
    return []


def excludes(choice: Choice, path: str) -> bool:
    """Whether the tool's config leaves the file out, where the tool would not notice."""
    relative = os.path.relpath(path, choice.folder.path).replace(os.sep, "/")
    if choice.row.name == "black":
        return _black_excludes(choice.folder, relative)
    if choice.row.name == "flake8":
        return _flake8_excludes(choice.folder, relative)
    return choice.row.name == "gofmt" and "testdata" in relative.split("/")


def _rust_edition(folders: list[Folder]) -> list[str]:
    """`cargo fmt` passes the edition, which a workspace may set for its members."""
    for folder in folders:
        for line in folder.text("Cargo.toml").replace(" ", "").splitlines():
            if line.startswith("edition=") and line[9:13].isdigit():
                return ["--edition", line[9:13]]
    return []


def _black_excludes(folder: Folder, relative: str) -> bool:
    section = folder.text("pyproject.toml").partition("[tool.black]")[2].partition("\n[tool")[0]
    if "exclude" not in section:
        return False
    import re

    names = relative.split("/")
    walked = [f"/{'/'.join(names[:depth])}/" for depth in range(1, len(names))] + [f"/{relative}"]
    for quote, pattern in re.findall(_BLACK_EXCLUDE, section):
        unescaped = pattern.replace("\\\\", "\\") if '"' in quote else pattern
        try:
            compiled = re.compile(unescaped, re.VERBOSE if "\n" in pattern else 0)
        except re.error:
            continue  # Black itself reports it.
        if any((match := compiled.search(path)) and match.group() for path in walked):
            return True
    return False


def _flake8_excludes(folder: Folder, relative: str) -> bool:
    text = folder.text(folder.showing("setup.cfg:[flake8] tox.ini:[flake8] .flake8") or "")
    if "exclude" not in text.lower():
        return False
    from configparser import Error, RawConfigParser
    from fnmatch import fnmatch

    config = RawConfigParser()
    try:
        config.read_string(text)
    except Error:
        return False  # flake8 itself reports it.
    keys = ("exclude", "extend-exclude", "extend_exclude")
    patterns = " ".join(config.get("flake8", key, fallback="") for key in keys).replace(",", " ")
    names = relative.split("/")
    walked = names + ["/".join(names[: depth + 1]) for depth in range(len(names))]
    return any(fnmatch(path, os.path.normpath(p)) for p in patterns.split() for path in walked)
