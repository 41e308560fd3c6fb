"""What the programs other than git print, where a git command may depend on it."""

from __future__ import annotations

import os

from git_guardrails.state.paths import real
from hookkit import files
from hookkit.shell.arguments import split_arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from git_guardrails.state.world import World
    from hookkit.shell import Command, Word

_MAX_LIST_BYTES = 1_000_000


def program_output(world: World, command: Command) -> str | None:
    if command.name == "echo" and all(w.known and w[:1] != "-" for w in command.args):
        return " ".join(command.args) + "\n"
    if command.name == "cat" and len(command.args) == 1:
        return read_text(world, command.cwd, command.args[0])
    if command.name == "grep" and world.matches_disk:
        from git_guardrails.queries.filters import matching_files

        return matching_files(command)
    if command.name == "ls":
        return _listing(world, command)
    return _temporary(world, command) if command.name == "mktemp" else None


def _temporary(world: World, mktemp: Command) -> str | None:
    """A stand-in for the new name, which matters only for the folder that it is in."""
    args = split_arguments(mktemp.args, valued="-p --suffix", optional="--tmpdir")
    if mktemp.cwd is None or not all(word.known for word in mktemp.args):
        return None
    is_relative = args.operands and not args.has("-t", "--tmpdir")
    default = "" if is_relative else os.environ.get("TMPDIR", "/tmp")
    folder = args.value("-p", "--tmpdir") or default
    path = real(mktemp.cwd, folder, f"{''.join(args.operands)}tmp-{id(mktemp):x}")
    if args.has("-d", "--directory"):
        world.folders.add(path)
    return path + "\n"


def _listing(world: World, ls: Command) -> str | None:
    """What `ls` prints for files, or for one folder."""
    names: list[str] = [word for word in ls.args if word not in ("-1", "-d")] or ["."]
    is_plain = all(word.known for word in ls.args) and not any(n[:1] == "-" for n in names)
    if ls.cwd is None or not is_plain or not world.matches_disk:
        return None
    paths = {name: os.path.join(ls.cwd, name) for name in names}
    found = [name for name, path in paths.items() if os.path.lexists(path)]
    if "-d" not in ls.args and any(map(os.path.isdir, paths.values())):
        if len(names) > 1 or not os.access(paths[names[0]], os.R_OK):
            return None
        found = [name for name in os.listdir(paths[names[0]]) if name[0] != "."]
    return "".join(name + "\n" for name in sorted(found))


def read_text(world: World, cwd: str | None, name: Word) -> str | None:
    if cwd is None or not name.known or not world.matches_disk:
        return None
    try:
        content = files.read_start(os.path.join(cwd, name), _MAX_LIST_BYTES + 1)
    except OSError:
        return None
    return os.fsdecode(content) if len(content) <= _MAX_LIST_BYTES else None
