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


def rule_folders(project: str) -> dict[str, str]:
    """The user's folders, then those from the repository's top down, each with its rules' root."""
    folders = dict.fromkeys((places.claude_config(), f"{places.home()}/.claude"), "")
    for root in reversed(places.up_to_repository(project)):
        folders.setdefault(f"{root}/.claude", root)
    return folders


def rule_files(project: str) -> dict[str, str]:
    """Each file with its root, once however many names it has."""
    return dict(_by_version(project).values())


def load(project: str) -> tuple[list[Rule], list[str]]:
    """The rules that apply, and the problems in their files."""
    versions = _by_version(project)
    if not versions:
        return [], []
    # This file's version stands for the plugin's: an update may read the same files differently.
    key = repr((files.version(__file__), versions))
    state = State(PLUGIN, project)
    cached = state.read("rules")
    if cached.get("key") == key:
        return cached["rules"], cached["problems"]
    roots = dict(versions.values())
    rules, problems = _parse(roots)
    if not any(map(_may_change_unseen, roots)):
        state.write("rules", {"key": key, "rules": rules, "problems": problems})
    return rules, problems


def _parse(roots: dict[str, str]) -> tuple[list[Rule], list[str]]:
    from hook_rules.reading.rule_file import RuleFile

    enabled = [file for file in map(RuleFile, roots, roots.values()) if file.enabled]
    rules = [file.rule for file in enabled if file.usable]
    return rules, [problem for file in enabled for problem in file.problems]


def _by_version(project: str) -> dict[object, tuple[str, str]]:
    found: dict[object, tuple[str, str]] = {}
    for folder, root in rule_folders(project).items():
        for name in _rule_names(folder):
            path = f"{folder}/{name}"
            found.setdefault(files.version(path) or path, (path, root))
    return found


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
