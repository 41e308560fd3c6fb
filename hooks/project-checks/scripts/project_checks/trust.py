"""The user's own settings: where project code may run. Nothing in a repository is read here."""

from __future__ import annotations

import os

from hookkit import fastjson, places
from hookkit.config import Config
from hookkit.options import Options, load_options
from project_checks import NAME

HOW_TO_TRUST = f"If you trust the folder, add it to trusted_roots with `/plugin configure {NAME}`."


def user_file() -> str:
    return f"{places.claude_config()}/{NAME}.json"


def is_inside(path: str, folder: str) -> bool:
    path, folder = os.path.normcase(path), os.path.normcase(folder)
    return path == folder or path.startswith(os.path.join(folder, ""))


def how_to_trust(path: str, project: str) -> list[str]:
    """Nothing for a file outside the project, such as a scratch file."""
    folder = os.path.realpath(project)
    if not is_inside(path, folder):
        return []
    return [
        f"nothing is formatted or linted in {folder!r}, because that would run its code. "
        + HOW_TO_TRUST
    ]


class Trust:
    def __init__(self, outside_hook: bool) -> None:
        options = load_options(NAME, outside_hook=outside_hook)
        self._roots = _folders(options, "trusted_roots")
        self._skipped = _folders(options, "skipped_roots")
        self.skipped_tools = options.strings("skipped_tools")
        self.problems = options.problems()
        if not self._roots:
            file = Config.load(user_file())
            self._roots = _resolved(file, "trustedRoots", file.strings("trustedRoots"))
            self.problems += file.problems()

    def root_of(self, path: str) -> str | None:
        """The outermost trusted folder around a resolved path."""
        return min((root for root in self._roots if is_inside(path, root)), key=len, default=None)

    def skips(self, path: str) -> bool:
        return any(is_inside(path, folder) for folder in self._skipped)


def _folders(options: Options, key: str) -> list[str]:
    listed, text = options.strings(key), options.host_text(key)
    return _resolved(options, key, listed if text is None else _split(text))


def _split(text: str) -> list[str]:
    """The host joins the folders with commas, which a folder's name may hold as well."""
    if text.startswith("["):
        try:
            return [str(item) for item in fastjson.loads(text)]
        except ValueError:
            return [text]
    folders: list[str] = []
    for line in text.replace(os.pathsep, "\n").splitlines():
        pieces = line.split(",")
        while pieces:
            count = next(n for n in range(len(pieces), 0, -1) if n == 1 or _exists(pieces[:n]))
            folders.append(",".join(pieces[:count]))
            del pieces[:count]
    return folders


def _exists(pieces: list[str]) -> bool:
    return os.path.isdir(os.path.expanduser(",".join(pieces).strip()))


def _resolved(config: Config, key: str, folders: list[str]) -> list[str]:
    resolved = []
    for folder in filter(None, map(str.strip, folders)):
        expanded = os.path.expanduser(folder)
        if os.path.isabs(expanded) and "\0" not in expanded:
            resolved.append(os.path.realpath(expanded))
        else:
            # A relative folder would trust whichever project Claude Code is started in.
            config.complain(key, f'"{folder}" in "{key}" is ignored: write the full path')
    return resolved
