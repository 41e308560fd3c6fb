"""A project's own patterns, which only add secrets, and the user's options."""

from __future__ import annotations

from block_secret_files import NAME
from block_secret_files.project import PROJECT_SETTINGS
from hookkit import places
from hookkit.config import MAX_BYTES, Config
from hookkit.options import load_options
from hookkit.secrets.kinds import read_text

IGNORE_FILES = (".aiignore", ".cursorignore", ".agentignore")


class Settings:
    """Each folder's patterns count, so that a subfolder's file cannot hide the repository's."""

    def __init__(self, folders: list[str]) -> None:
        options = load_options(NAME)
        use_ignore_files = options.boolean("use_ignore_files", False)
        self._folders = folders
        self._allowed = options.strings("allowed_paths")
        self._lists: list[tuple[list[str], str]] = []
        self.problems: list[str] = []
        for folder in folders:
            config = Config.load(f"{folder}/{PROJECT_SETTINGS}")
            lists = [config.strings("patterns")]
            if problems := config.problems():
                self.problems += problems
                lists.append(_salvaged(config.path))
            if use_ignore_files:
                lists += [read_text(f"{folder}/{name}").splitlines() for name in IGNORE_FILES]
            self._lists += [(patterns, folder) for patterns in lists if patterns]
        self.problems += options.problems()
        self.has_patterns = bool(self._lists)

    def lists(self, path: str) -> bool:
        return any(_selects(patterns, folder, path) for patterns, folder in self._lists)

    def allows(self, path: str) -> bool:
        return any(_selects(self._allowed, folder, path) for folder in self._folders)


def _selects(patterns: list[str], folder: str, path: str) -> bool:
    """As in .gitignore, the last pattern that matches decides."""
    path = path.replace("\\", "/")
    for pattern in map(str.strip, reversed(patterns)):
        if pattern and pattern[0] != "#" and _matches(pattern.lstrip("!"), folder, path):
            return pattern[0] != "!"
    return False


def _matches(pattern: str, folder: str, path: str) -> bool:
    pattern = pattern.replace("\\", "/")
    # Nearly every path is ruled out here, which spares the import of the matcher.
    stretches = pattern.partition("[")[0].replace("?", "*").replace("/", "*").lstrip("~")
    if max(stretches.lower().split("*"), key=len) not in path.lower():
        return False
    from block_secret_files.globs import matches_rule

    if pattern.startswith("~/"):
        return matches_rule(pattern[1:], path, places.home())
    if pattern.startswith("./"):
        return matches_rule(pattern[1:], path, folder)
    is_absolute = pattern.startswith("/") or pattern[1:2] == ":"
    if is_absolute and matches_rule(pattern, path, ""):
        return True
    return matches_rule(pattern, path, folder)


def _salvaged(path: str) -> list[str]:
    """A slip in the JSON must not expose the files that it lists, so what looks listed counts."""
    text = read_text(path, MAX_BYTES)
    words = text.translate(dict.fromkeys(map(ord, "\"'\u201c\u201d[]{},"), " ")).split()
    found = [*text.split('"')[1::2], *(word for word in words if {*"*./"} & {*word})]
    return [each for each in found if each.strip("*/.") and each.lower() != "patterns"]
