"""Finds the project's own copy of a tool, and refuses one of another version."""

from __future__ import annotations

import os

from hookkit import process
from hookkit.state import State
from project_checks import NAME
from project_checks.tools.folder import Folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from project_checks.tools.table import Row

_OWN_PLACES = (
    "node_modules/.bin",
    "vendor/bin",
    ".venv/bin",
    "venv/bin",
    ".venv/Scripts",
    "venv/Scripts",
)
_FIXED_PARTS = {"^": 1, "~": 2}


class Unusable(Exception):
    """The message tells the user why a tool does not run, and the fix."""


def own_places(folders: list[Folder]) -> list[str]:
    return [
        f"{folder.path}/{place}"
        for folder in folders
        for place in _OWN_PLACES
        if place.partition("/")[0] in folder.names
    ]


def locate(row: Row, folders: list[Folder]) -> str:
    own = process.find_program(row.name, own_places(folders))
    wanted = next(filter(None, (folder.npm_range(row.package) for folder in folders)), None)
    program = own if wanted else own or process.find_program(row.name)
    if program is None:
        raise Unusable(f"this project uses {row.name}, which is not installed. Install it")
    if wanted:
        _require(row, _npm_version(program, row.package), wanted, "package.json")
    elif pin := _python_pin(row.name, folders, is_own=bool(own)):
        _require(row, _reported_version(program, folders[0].path, pin[0]), *pin)
    return program


def _require(row: Row, installed: str | None, wanted: str, file: str) -> None:
    """Only an exact version, `^1.2.3` and `~1.2.3` are understood. Any other range passes."""
    parts = wanted.lstrip("^~=").split(".")[: _FIXED_PARTS.get(wanted[:1], 3)]
    if installed and all(map(str.isdigit, parts)) and installed.split(".")[: len(parts)] != parts:
        raise Unusable(
            f"{row.name} is version {installed}, but {file} asks for {wanted}. Install that one"
        )


def _npm_version(program: str, package: str) -> str | None:
    modules = os.path.dirname(os.path.dirname(program))
    return str(Folder(f"{modules}/{package}").json("package.json").get("version", ""))


def _python_pin(name: str, folders: list[Folder], is_own: bool) -> tuple[str, str] | None:
    """The exact version and its file. The project's own copy is held to its requirements alone."""
    for folder in folders:
        file, rest = folder.python_requirement(name) or ("", "")
        if rest.startswith("=="):
            return rest[2:], file
        if not is_own and (pin := _locked(name, folder) or _hook_revision(name, folder)):
            return pin
    return None


def _locked(name: str, folder: Folder) -> tuple[str, str] | None:
    for file in ("uv.lock", "poetry.lock", "pdm.lock"):
        text = folder.text(file).replace("\r", "")
        if rest := text.partition(f'\nname = "{name}"\nversion = "')[2]:
            return rest.partition('"')[0], file
    return None


def _hook_revision(name: str, folder: Folder) -> tuple[str, str] | None:
    """Only in these repositories is the revision the tool's own version."""
    repositories = (name, f"{name}-pre-commit", f"{name}-pre-commit-mirror", f"mirrors-{name}")
    file = ".pre-commit-config.yaml"
    for entry in folder.text(file).split("repo:")[1:]:
        words = [word.strip("\"'") for word in entry.split()]
        if "rev:" in words[:-1] and words[0].rpartition("/")[2] in repositories:
            version = words[words.index("rev:") + 1].lstrip("v")
            return (version, file) if "." in version else None
    return None


def _reported_version(program: str, cwd: str, wanted: str) -> str | None:
    """A match is remembered until the program changes, since asking can take as long as a run."""
    state, key = State(NAME), f"{program} {os.stat(program).st_ctime_ns} {wanted}"
    if state.read(key):
        return wanted
    try:
        words = process.run([program, "--version"], cwd=cwd, timeout=20).stdout.split()
    except OSError:
        return None
    found = next((w.decode("ascii", "replace") for w in words if w.lstrip(b"v")[:1].isdigit()), "")
    if found.lstrip("v") == wanted:
        state.write(key, {"matches": True})
    return found.lstrip("v") or None
