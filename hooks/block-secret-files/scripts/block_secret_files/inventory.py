"""Where the secret files are. The tree is walked seldom; paths are stored, and never values."""

from __future__ import annotations

import time

from block_secret_files import NAME
from hookkit.secrets import search
from hookkit.state import State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Iterable, Iterator

    from block_secret_files.project import Project

WALK_SECONDS = 5
# In the middle of a call, where the user is waiting.
QUICK_WALK_SECONDS = 1
# A new walk may take this share of the time since the last one.
_WALKING_SHARE = 1 / 2000


def secret_files(project: Project, named: Iterable[str] = ()) -> list[str]:
    return sources(project, named)[0]


def sources(project: Project, named: Iterable[str]) -> tuple[list[str], list[str]]:
    """The secret files, and the private settings files that were last found.

    The first are those last found, those in the likely folders now, and those among `named`.
    """
    record = State(NAME).read(project.root)
    stored = record.get("paths")
    if not isinstance(stored, list) or not all(isinstance(path, str) for path in stored):
        paths, private = refresh(project, QUICK_WALK_SECONDS)
        return _found(project, [*paths, *_nearby(project), *named]), private
    new = [path for path in _found(project, named) if path not in stored]
    if new:
        State(NAME).write(project.root, {**record, "paths": stored + new})
    return _found(project, [*new, *stored, *_nearby(project)]), _paths_in(record.get("private"))


def refresh(project: Project, seconds: float = WALK_SECONDS) -> tuple[list[str], list[str]]:
    from block_secret_files import private_settings

    started = time.monotonic()
    private = private_settings.find(project, seconds)
    paths = _found(project, search.walk(project.folders, seconds, project.is_candidate))
    due = time.time() + (time.monotonic() - started) / _WALKING_SHARE
    # A file that a call once named may lie outside the project, or in a folder that walks skip.
    paths = _found(project, paths + _paths_in(State(NAME).read(project.root).get("paths")))
    State(NAME).write(project.root, {"paths": paths, "private": private, "due": due})
    return paths, private


def refresh_if_due(project: Project) -> None:
    due = State(NAME).read(project.root).get("due")
    if not isinstance(due, float) or time.time() > due:
        refresh(project, QUICK_WALK_SECONDS)


def under(project: Project, folder: str) -> Iterator[str]:
    """The secret files in a folder as it is now."""
    return filter(project.kind, search.walk([folder], QUICK_WALK_SECONDS, project.is_candidate))


def candidates_in(project: Project, folder: str) -> list[str]:
    paths = (f"{folder}/{name}" for name in search.names_in(folder))
    return list(filter(project.is_candidate, paths))


def _paths_in(stored: object) -> list[str]:
    return [path for path in stored if isinstance(path, str)] if isinstance(stored, list) else []


def _nearby(project: Project) -> list[str]:
    folders = dict.fromkeys((project.cwd, project.root, project.top))
    paths = [path for folder in folders for path in candidates_in(project, folder)]
    return paths + search.home_candidates(project.home)


def _found(project: Project, paths: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(project.kind, paths)))
