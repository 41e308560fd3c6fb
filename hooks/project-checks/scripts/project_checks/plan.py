"""Decides what is to run for a file, and starts nothing."""

from __future__ import annotations

import os

from project_checks import settings
from project_checks.trust import Trust, is_inside, user_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from project_checks.tools.detect import Choice
    from project_checks.tools.folder import Folder

UNTRUSTED = "it is not under a trusted folder"
_NOT_OURS = frozenset(
    (".git", ".venv", "venv", "site-packages", "node_modules", "vendor", "vendored", "third_party")
)


class Plan:
    """skipped: why nothing runs, or "". problems: mistakes in the settings, for the user.

    folders: the trusted ones, from the file's own upwards. repository: the top of its work tree.
    own_folders: those whose config counts, which leaves out any above the repository.
    """

    def __init__(self, path: str, outside_hook: bool = False) -> None:
        self.path = os.path.realpath(path)
        self.problems: list[str] = []
        self.folders: list[Folder] = []
        self.own_folders: list[Folder] = []
        self.choices: list[Choice] = []
        self.repository: str | None = None
        self.skipped = self._decide(outside_hook)

    def _decide(self, outside_hook: bool) -> str:
        name = os.path.basename(self.path).lower()
        extension = os.path.splitext(name)[1]
        if extension in settings.SKIPPED_EXTENSIONS.split():
            return f"{extension} files are skipped"
        trust = Trust(outside_hook)
        self.problems += trust.problems
        if trust.skips(self.path):
            return "it is under a folder in the option skipped_roots"
        root = trust.root_of(os.path.dirname(self.path))
        if root is None:
            return UNTRUSTED
        if foreign := _NOT_OURS.intersection(self.path[len(root) :].split(os.sep)[:-1]):
            return f"it is in a {min(foreign)} folder"
        self.own_folders = self._walk_up(root)
        if reason := self._read_settings(name):
            return reason
        if self.settings.command:
            return ""
        from project_checks.tools.detect import choose

        chosen = choose(extension, self.own_folders)
        self.problems += [text for folder in self.own_folders for text in folder.problems.values()]
        self.choices = [choice for choice in chosen if choice.row.name not in trust.skipped_tools]
        if chosen and not self.choices:
            return "its tools are in the option skipped_tools"
        return "" if chosen else "no config above it names a tool for this kind of file"

    def _walk_up(self, root: str) -> list[Folder]:
        from project_checks.tools.folder import Folder

        path = self.path
        while path != (parent := os.path.dirname(path)) and is_inside(parent, root):
            self.folders.append(Folder(path := parent))
        for count, folder in enumerate(self.folders, 1):
            if ".git" in folder.names:
                self.repository = folder.path
                return self.folders[:count]
        return self.folders

    def _read_settings(self, name: str) -> str:
        roots = (
            folder.path
            for folder in self.folders
            if ".claude" in folder.names
            and (not self.repository or is_inside(folder.path, self.repository))
            and has_settings(folder.path)
        )
        self.settings = settings.Settings(next(roots, None))
        self.problems += self.settings.problems
        if self.settings.broken:
            self.problems.append("Nothing is checked in this project until that is fixed.")
            return f"{settings.FILE} has a mistake"
        if not self.settings.enabled:
            return f'"enabled" is false in {settings.FILE}'
        if name.endswith(self.settings.skipped_extensions):
            return f'"skipExtensions" in {settings.FILE} lists it'
        return ""


def has_settings(folder: str) -> bool:
    """In the home folder, the file of that name is the user's list of trusted folders."""
    file = f"{folder}/{settings.FILE}"
    return os.path.exists(file) and os.path.realpath(file) != os.path.realpath(user_file())
