"""Tells, without starting git, whether a command could destroy anything. Every call comes here."""

# ruff: noqa: SIM905
from __future__ import annotations

from hookkit import places
from hookkit.system import native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from hookkit.payloads import PreToolUse
    from hookkit.shell import Command, Word

PROJECT_SETTINGS = ".claude/git-guardrails.json"
REMOVERS = ("rm", "Remove-Item", "remove-item", "ri", "del", "rmdir", "rd")
_VALUED_OPTIONS = ("-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env")

# git ignores an alias with the name of a built-in command, so any other name may be an alias.
HARMLESS = frozenset(
    "add annotate archive bisect blame bundle cat-file check-attr check-ignore check-ref-format "
    "cherry clone commit commit-tree config count-objects describe diff diff-files diff-index "
    "diff-tree difftool for-each-ref format-patch fsck grep hash-object help init log ls-files "
    "ls-remote ls-tree merge-base merge-tree name-rev notes range-diff remote rev-list rev-parse "
    "shortlog show show-branch show-ref stage status symbolic-ref tag update-index var "
    "verify-commit verify-tag version whatchanged write-tree".split()
)
# Commands that can destroy only when one of these words follows them.
_RISKY_WORDS = {
    "stash": ("drop", "clear"),
    "reflog": ("expire", "delete", "drop"),
    "worktree": ("remove", "-B"),
    "submodule": ("foreach", "deinit", "update"),
}
# The same, for options: their letters, and how the long ones start.
_RISKY_OPTIONS = {
    "apply": ("R", ("--rev",)),
    "branch": ("DfMC", ("--forc",)),
    "fetch": ("f", ("--f",)),
}


def split_git(args: Sequence[Word]) -> tuple[list[tuple[str, Word]], list[Word]]:
    """git's own options with their values, and the subcommand with its arguments."""
    options = []
    index = 0
    while index < len(args) and args[index].startswith("-"):
        word = args[index]
        name, _, value = word.partition("=")
        if word in _VALUED_OPTIONS and index + 1 < len(args):
            index += 1
            options.append((name, args[index]))
        else:
            options.append((name, word.derive(value)))
        index += 1
    return options, list(args[index:])


def git_arguments(command: Command) -> list[Word] | None:
    """What follows `git`, if the command is git or may be."""
    if command.name == "git":
        return command.args
    if command.name == "git-filter-repo":
        return [command.words[0].derive("filter-repo"), *command.args]
    if command.words and not command.words[0].known and "git" in command.words[0].lower():
        return command.args
    return None


def could_destroy(command: Command, event: PreToolUse) -> bool:
    args = git_arguments(command)
    if args is None:
        return command.name in REMOVERS and any(_reaches_git(command, w) for w in command.args)
    words = split_git(args)[1]
    if words[:1] == ["commit"]:
        return _guards_commits(places.project(event))
    return bool(words) and _is_risky(words[0], words[1:])


def _is_risky(name: str, args: list[Word]) -> bool:
    if name in _RISKY_WORDS:
        return any(word in _RISKY_WORDS[name] for word in args)
    if name == "fetch" and any(word.startswith("+") for word in args):
        return True
    if name in _RISKY_OPTIONS:
        letters, long_options = _RISKY_OPTIONS[name]
        return any(
            word.startswith(long_options) if word[1:2] == "-" else set(word) & set(letters)
            for word in args
            if word.startswith("-")
        )
    if name in ("checkout", "switch") and len(args) == 2:
        return args[0] not in ("-b", "-c")
    return name not in HARMLESS


def _reaches_git(command: Command, word: Word) -> bool:
    if not word.known:
        return "git" in word.lower()
    if ".git" in word.replace("\\", "/").split("/") or "/.git/" in f"{command.cwd}/":
        return True
    return _exists(f"{word}/.git") if word[:1] == "/" else _exists(f"{command.cwd}/{word}/.git")


def _exists(path: str) -> bool:
    try:
        return native.access(path, native.F_OK)
    except ValueError:
        return False


def _guards_commits(project: str) -> bool:
    if not places.nearest(project, PROJECT_SETTINGS):
        return False
    from git_guardrails.settings import Settings

    settings = Settings(project)
    return settings.block_commit_on_protected or bool(settings.problems)
