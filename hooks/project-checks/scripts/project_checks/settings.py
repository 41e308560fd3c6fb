"""The project's settings in .claude/project-checks.json. They tune, and cannot grant trust."""

from __future__ import annotations

import os

from hookkit.config import Config

FILE = ".claude/project-checks.json"
SKIPPED_EXTENSIONS = ".md .mdx .json .lock .txt .csv .svg .png .jpg .webp .ico .pdf .zip"
_RESTRAINTS = ("the file is ignored", '"enabled"', '"command"', '"skipExtensions"')


class Settings:
    def __init__(self, root: str | None) -> None:
        config = Config.load(f"{root}/{FILE}") if root else Config({}, FILE)
        self.root = root
        self.command = _words(config, config.string("command"))
        self.skipped_extensions = tuple(
            f".{extension.lower().strip('*. ')}" for extension in config.strings("skipExtensions")
        )
        self.timeout = config.number("timeout", 60, 0.1, 500)
        self.whole_file = config.boolean("wholeFile", False)
        self.enabled = config.boolean("enabled", True)
        if config.strings("trustedRoots"):
            config.complain("trustedRoots", "a project cannot grant trust; remove this setting")
        self.problems = config.problems()
        # Going on with the defaults could change files that the project meant to keep us from.
        self.broken = any(key in problem for problem in self.problems for key in _RESTRAINTS)


def _words(config: Config, command: str) -> list[str]:
    if os.sep == "\\":
        command = command.replace("\\", "\\\\")
    if any(mark in command for mark in "\"'\\"):
        import shlex

        try:
            words = shlex.split(command)
        except ValueError:
            config.complain("command", '"command" is ignored: close its quote')
            return []
    else:
        words = command.split()
    if {"&&", "||", "|", ";", ">"} & set(words):
        config.complain("command", '"command" runs without a shell; put these steps in a script')
        return []
    return words
