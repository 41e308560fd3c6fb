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
    def __init__(self, root: str) -> None:
        self._root = root.replace("\\", "/").rstrip("/")
        options = load_options(NAME)
        config = Config.load(f"{root}/{PROJECT_SETTINGS}")
        self._allowed = options.strings("allowed_paths")
        self._lists = [config.strings("patterns")]
        self.problems = config.problems()
        if self.problems:
            self._lists.append(_salvaged(config.path))
        if options.boolean("use_ignore_files", False):
            self._lists += [read_text(f"{root}/{name}").splitlines() for name in IGNORE_FILES]
        self.problems += options.problems()
        self.has_patterns = any(self._lists)

    def lists(self, path: str) -> bool:
        return any(self._selects(patterns, path) for patterns in self._lists if patterns)

    def allows(self, path: str) -> bool:
        return bool(self._allowed) and self._selects(self._allowed, path)

    def _selects(self, patterns: list[str], path: str) -> bool:
        """As in .gitignore, the last pattern that matches decides."""
        path = path.replace("\\", "/")
        for pattern in map(str.strip, reversed(patterns)):
            if pattern and pattern[0] != "#" and self._matches(pattern.lstrip("!"), path):
                return pattern[0] != "!"
        return False

    def _matches(self, pattern: str, path: str) -> bool:
        pattern = pattern.replace("\\", "/")
        # Nearly every path is ruled out here, which spares the import of the matcher.
        stretches = pattern.partition("[")[0].replace("?", "*").replace("/", "*").lstrip("~")
        if max(stretches.lower().split("*"), key=len) not in path.lower():
            return False
        from block_secret_files.globs import matches_rule

        if pattern.startswith("~/"):
            return matches_rule(pattern[1:], path, places.home())
        if pattern.startswith("./"):
            return matches_rule(pattern[1:], path, self._root)
        is_absolute = pattern.startswith("/") or pattern[1:2] == ":"
        if is_absolute and matches_rule(pattern, path, ""):
            return True
        return matches_rule(pattern, path, self._root)


def _salvaged(path: str) -> list[str]:
    """A slip in the JSON must not expose the files that it lists, so what looks listed counts."""
    text = read_text(path, MAX_BYTES)
    words = text.translate(dict.fromkeys(map(ord, "\"'\u201c\u201d[]{},"), " ")).split()
    found = [*text.split('"')[1::2], *(word for word in words if {*"*./"} & {*word})]
    return [each for each in found if each.strip("*/.") and each.lower() != "patterns"]
