"""Finds the rule files, and keeps what they say until one of them changes."""

from __future__ import annotations

import time

from hookkit import files, places
from hookkit.state import State
from hookkit.system import native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hook_rules.model import Rule

PLUGIN = "hook-rules"
_COARSEST_FILE_TIME = 2


def rule_files(project: str) -> list[str]:
    """The user's files, then the project's, each once however many names it has."""
    return list(_versions(project))


def load(project: str) -> tuple[list[Rule], list[str]]:
    """The rules that apply, and the problems in their files."""
    versions = _versions(project)
    if not versions:
        return [], []
    # This file's version stands for the plugin's: an update may read the same files differently.
    key = repr((files.version(__file__), versions))
    state = State(PLUGIN, project)
    cached = state.read("rules")
    if cached.get("key") == key:
        return cached["rules"], cached["problems"]
    rules, problems = parse(list(versions))
    if not any(map(_may_change_unseen, versions)):
        state.write("rules", {"key": key, "rules": rules, "problems": problems})
    return rules, problems


def parse(paths: list[str]) -> tuple[list[Rule], list[str]]:
    from hook_rules.reading.rule_file import RuleFile

    enabled = [file for file in map(RuleFile, paths) if file.enabled]
    rules = [file.rule for file in enabled if file.usable]
    return rules, [problem for file in enabled for problem in file.problems]


def _versions(project: str) -> dict[str, object]:
    folders = (places.claude_config(), f"{places.home()}/.claude", f"{project}/.claude")
    paths: dict[object, str] = {}
    for folder in dict.fromkeys(folders):
        for name in _rule_names(folder):
            path = f"{folder}/{name}"
            paths.setdefault(files.version(path) or path, path)
    return {path: version for version, path in paths.items()}


def _rule_names(folder: str) -> list[str]:
    try:
        names = native.listdir(folder)
    except (OSError, ValueError):
        return []
    return sorted(n for n in names if n[:8].lower() == "hookify." and n[8:][-3:].lower() == ".md")


def _may_change_unseen(path: str) -> bool:
    """Where file times are whole seconds, a second edit right now would keep the same time."""
    try:
        changed = native.stat(path).st_mtime
    except OSError:
        return False
    return changed.is_integer() and abs(time.time() - changed) <= _COARSEST_FILE_TIME
