"""Which files are secret here: hookkit's answer, with the project's patterns and the user's say."""

from __future__ import annotations

from block_secret_files import NAME
from hookkit import places
from hookkit.secrets.kinds import link_target, secret_kind
from hookkit.secrets.names import kind_by_name
from hookkit.secrets.search import project_folders
from hookkit.system import getenv, native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from block_secret_files.settings import Settings
    from hookkit.payloads import Payload

PROJECT_SETTINGS = ".claude/block-secret-files.json"
LISTED = "file that the project lists as secret"
MAX_PATHS = 10_000
FILE, FOLDER, LINK = 0o100000, 0o040000, 0o120000
SHOW, CHANGE, DELETE = "show the values in", "change", "delete"
MOVE, COPY, ARCHIVE, STAGE = "move", "copy", "archive", "stage"


class Refused(Exception):
    """The call would do `action` to the secret file at `path`."""

    def __init__(self, action: str, path: str) -> None:
        self.action = action
        self.path = path


class TooMuchToCheck(Exception):
    """The user is shown this name, since an error's message may quote a secret."""


def file_type(path: str, follow_links: bool = True) -> int:
    """FILE, FOLDER, LINK or another type; 0 if nothing is there."""
    try:
        return native.stat(path, follow_symlinks=follow_links).st_mode & 0o170000
    except (OSError, ValueError):
        return 0


class Project:
    """root: where Claude Code was started. folders: from there up to `top`, the repository's."""

    def __init__(self, event: Payload) -> None:
        self.root = places.project(event).rstrip("/")
        self.folders = project_folders(self.root)
        self.top = self.folders[-1]
        self.cwd = event.get("cwd") or self.root
        self.home = places.home()
        self.session = str(event.get("session_id"))
        self.settings = self._settings()
        self._kinds: dict[str, str | None] = {}

    def kind(self, path: str) -> str | None:
        """What kind of secret the file is, or None."""
        if path not in self._kinds:
            kind = secret_kind(path) or (LISTED if self.lists(path) else None)
            self._kinds[path] = None if kind and self.exempts(path) else kind
        return self._kinds[path]

    def is_candidate(self, path: str) -> bool:
        """Whether its name makes the file worth opening, where there are many."""
        return bool(kind_by_name(path)) or self.lists(path)

    def lists(self, path: str) -> bool:
        if not (self.settings and self.settings.has_patterns):
            return False
        spellings = {self._normal(path), self._normal(link_target(path))}
        return any(map(self.settings.lists, spellings)) and file_type(path) == FILE

    def exempts(self, path: str) -> bool:
        return bool(self.settings and self.settings.allows(self._normal(link_target(path))))

    def absolute(self, path: str) -> str:
        if path.startswith("~/"):
            return self.home + path[1:]
        is_absolute = path.startswith(("/", "\\")) or path[1:3] in (":/", ":\\")
        return path if is_absolute else f"{self.cwd}/{path}"

    def shown(self, path: str) -> str:
        """The path as a message gives it."""
        from hookkit.text import one_line

        path = self._normal(path).replace("\\", "/")
        for folder, short in ((self.root, ""), (self.home, "~/")):
            if path.startswith(folder.replace("\\", "/") + "/"):
                return one_line(short + path[len(folder) + 1 :], 200)
        return one_line(path, 200)

    @staticmethod
    def _normal(path: str) -> str:
        if "./" not in path and ".\\" not in path:
            return path
        import os

        return os.path.normpath(path)

    def _settings(self) -> Settings | None:
        """None for the many who have set nothing, to spare every call two imports."""
        options = ("ALLOWED_PATHS", "USE_IGNORE_FILES")
        files = [f"{folder}/{PROJECT_SETTINGS}" for folder in self.folders]
        files.append(f"{places.plugin_data(NAME)}/options.json")
        if not any(getenv(f"CLAUDE_PLUGIN_OPTION_{name}") for name in options) and not any(
            map(file_type, files)
        ):
            return None
        from block_secret_files.settings import Settings

        return Settings(self.folders)
