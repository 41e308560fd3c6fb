"""Looks at the disk, and judges whether the earlier commands of the line may have changed it."""

# ruff: noqa: SIM905
from __future__ import annotations

from hookkit.shell.model import program_name
from hookkit.system import native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from os import stat_result

    from hookkit.shell.evaluator import Shell
    from hookkit.shell.model import Command
    from hookkit.shell.state import Budget

KIND_BITS, FOLDER, REGULAR, LINK = 0o170000, 0o040000, 0o100000, 0o120000

_READERS = frozenset(
    ": [ [[ basename cat cd cut declare diff dirname echo exit export false grep head local ls"
    " popd printf pushd pwd read rg set sleep stat tail test tr true unset wc which".split()
)
_GIT_READERS = frozenset(
    "add branch commit diff fetch log ls-files push remote rev-parse show status tag".split()
)
_REMEMBERED = 20
_MAKERS = ("mkdir", "cp", "mv", "ln", "rsync")
_MAKING_VERBS = ("clone", "init", "worktree", "submodule", "new", "create", "venv")
_REMOVERS = ("rm", "rmdir", "mv")


def status(path: str, follow_links: bool = True) -> stat_result | None:
    try:
        return native.stat(path, follow_symlinks=follow_links)
    except (OSError, ValueError):
        return None


def kind(path: str, follow_links: bool = True) -> int:
    """FOLDER, REGULAR, LINK or another of stat's kinds; 0 if nothing is there."""
    found = status(path, follow_links)
    return found.st_mode & KIND_BITS if found else 0


def names_in(folder: str, budget: Budget) -> list[str] | None:
    """The folder's sorted entries; None once the line has looked at too many."""
    if budget.disk_entries < 0:
        return None
    try:
        names = native.listdir(folder)
    except (OSError, ValueError):
        names = []
    budget.disk_entries -= len(names) + 1
    return sorted(names) if budget.disk_entries >= 0 else None


def may_have_changed(path: str, shell: Shell) -> bool:
    writers = _writers(shell)
    return _is_opaque(writers) or any(_names(command, path) for command in writers)


def folder_exists(path: str, shell: Shell) -> bool | None:
    """Whether the folder will be there when the shell gets this far; None if that is not known."""
    writers = _writers(shell)
    naming = [command for command in writers if _names(command, path)]
    if kind(path) == FOLDER:
        return None if naming and naming[-1].name in _REMOVERS else True
    if any(c.name == "mktemp" and c.output == f"{path}\n" for c in writers):
        return True
    if any(map(_makes_folders, naming)) and naming[-1].name not in ("rm", "rmdir"):
        return True
    return None if _is_opaque(writers) else False


def _writers(shell: Shell) -> list[Command]:
    """The latest commands that may write. Each is sorted out once, however long the line."""
    shell.writers += [
        command
        for command in shell.earlier
        if not _only_reads(command) or any(redirect.writes for redirect in command.redirects)
    ]
    shell.earlier.clear()
    return shell.writers[-_REMEMBERED:]


def _is_opaque(writers: list[Command]) -> bool:
    """Whether they may have written to paths that they do not name."""
    return len(writers) == _REMEMBERED or not all(map(_only_reads, writers))


def _makes_folders(command: Command) -> bool:
    verbs = [word.partition("-")[0] for word in command.words[1:4]]
    return command.name in _MAKERS or any(verb in _MAKING_VERBS for verb in verbs)


def _only_reads(command: Command) -> bool:
    if command.name == "git":
        return command.words[1:2] != [] and command.words[1] in _GIT_READERS
    return command.name in _READERS


def _names(command: Command, path: str) -> bool:
    """Whether it mentions the path's last name, as `mkdir -p x/y` or `git clone …/x.git` do."""
    name = program_name(path)
    words = [redirect.target for redirect in command.redirects if redirect.writes]
    if not _only_reads(command):
        words += command.words[1:50]
    return any(f"/{name}/" in f"/{word}/" or word.endswith(f"/{name}.git") for word in words)
