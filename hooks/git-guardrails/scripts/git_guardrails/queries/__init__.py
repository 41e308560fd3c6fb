"""What a read-only command prints and returns at this point of the command line."""

from __future__ import annotations

import os

from git_guardrails.call import Call, Refused
from git_guardrails.queries import changes, refs
from git_guardrails.screen import git_arguments
from git_guardrails.state.paths import real
from hookkit import files
from hookkit.shell.arguments import split_arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from git_guardrails.state.content import Edit
    from git_guardrails.state.world import World
    from hookkit.shell import Command, Word

_MAX_LIST_BYTES = 1_000_000
_ANSWERS: dict[str, Callable[[Call], str | None]] = {
    "branch": refs.branch,
    "diff": changes.diff,
    "ls-files": changes.ls_files,
    "rev-parse": refs.rev_parse,
    "stash": refs.stash,
    "status": changes.status,
    "symbolic-ref": refs.symbolic_ref,
    "tag": refs.tag,
}


def _placed(world: World, command: Command) -> Call | None:
    """The command as a git call, if it is one and all of it is known."""
    args = git_arguments(command)
    if args is None or not all(word.known for word in args):
        return None
    call, doubt = Call(world, command, args), world.doubt
    tree = call.find_tree()
    world.doubt = doubt
    if tree is None or not call.is_placed or tree.repo.is_new:
        return None
    call.enter(tree)
    return call


def pipeline_output(world: World, pipeline: list[Command]) -> str | None:
    first, *filters = pipeline
    text = _first_output(world, first)
    for command in filters:
        from git_guardrails.queries.filters import filtered

        text = None if text is None else filtered(command, text)
    return text


def finds_match(world: World, grep: Command) -> bool | None:
    from git_guardrails.queries.filters import run_filter

    text = pipeline_output(world, grep.upstream) if len(grep.feeders) == 1 else None
    done = None if text is None else run_filter(grep, text)
    return None if done is None else done.status == 0


def _first_output(world: World, command: Command) -> str | None:
    if command.output is not None and command.output.known:
        return command.output
    if command.name == "echo" and all(w.known and w[:1] != "-" for w in command.args):
        return " ".join(command.args) + "\n"
    if command.name == "cat" and len(command.args) == 1:
        return _read(world, command.cwd, command.args[0])
    if command.name == "grep" and not (world.wrote_files or world.has_unseen_changes):
        from git_guardrails.queries.filters import matching_files

        return matching_files(command)
    if command.name == "ls":
        return _listing(world, command)
    if command.name == "mktemp":
        return _temporary(world, command)
    call = _placed(world, command)
    try:
        return _ANSWERS.get(call.name, refs.from_git)(call) if call else None
    except Refused:
        return ""


def _temporary(world: World, mktemp: Command) -> str | None:
    """A stand-in for the new name, which matters only for the folder that it is in."""
    args = split_arguments(mktemp.args, valued="-p --suffix", optional="--tmpdir")
    if mktemp.cwd is None or not all(word.known for word in mktemp.args):
        return None
    is_relative = args.operands and not args.has("-t", "--tmpdir")
    folder = args.value("-p", "--tmpdir") or ("" if is_relative else os.getenv("TMPDIR", "/tmp"))
    path = real(mktemp.cwd, folder, f"{''.join(args.operands)}tmp-{id(mktemp):x}")
    if args.has("-d", "--directory"):
        world.folders.add(path)
    return path + "\n"


def _listing(world: World, ls: Command) -> str | None:
    """What `ls` prints for files, or for one folder."""
    names: list[str] = [word for word in ls.args if word not in ("-1", "-d")] or ["."]
    is_plain = all(word.known for word in ls.args) and not any(n[:1] == "-" for n in names)
    if ls.cwd is None or not is_plain or world.wrote_files or world.has_unseen_changes:
        return None
    paths = {name: os.path.join(ls.cwd, name) for name in names}
    found = [name for name, path in paths.items() if os.path.lexists(path)]
    if "-d" not in ls.args and any(map(os.path.isdir, paths.values())):
        if len(names) > 1 or not os.access(paths[names[0]], os.R_OK):
            return None
        found = [name for name in os.listdir(paths[names[0]]) if name[0] != "."]
    return "".join(name + "\n" for name in sorted(found))


def _read(world: World, cwd: str | None, name: Word) -> str | None:
    if cwd is None or not name.known or world.wrote_files or world.has_unseen_changes:
        return None
    try:
        content = files.read_start(os.path.join(cwd, name), _MAX_LIST_BYTES + 1)
    except OSError:
        return None
    return os.fsdecode(content) if len(content) <= _MAX_LIST_BYTES else None


def file_text(call: Call, name: Word) -> str | None:
    """The text of a file that a git command reads, or of its input for `-`."""
    command = call.command
    if name != "-":
        return _read(call.world, call.cwd, name)
    if command.stdin is not None:
        return command.stdin if command.stdin.known else None
    return pipeline_output(call.world, command.upstream) if len(command.feeders) == 1 else None


def exit_status(call: Call) -> bool | None:
    """Whether a harmless git command succeeds."""
    words = call.args
    if not all(word.known for word in words) or call.repo.is_new:
        return None
    if call.name.startswith("diff") and ("--quiet" in words or "--exit-code" in words):
        differing = changes.differing(call)
        is_unsure = differing is None or (not differing and call.tree.has_submodules)
        return None if is_unsure else not differing
    names = [word for word in words if not word.startswith("-")]
    if call.name in ("rev-parse", "show-ref") and "--verify" in words and len(names) == 1:
        return None if ":" in names[0] else bool(call.commit(names[0]))
    if call.name == "merge-base" and "--is-ancestor" in words and len(names) == 2:
        return call.history.contains(call.commit(names[1]), call.commit(names[0]))
    return True if call.name in ("status", "diff", "log") and not names else None


def diffed_by(world: World, command: Command) -> dict[str, frozenset[Edit]]:
    """The edits in the patch that a command prints, by path."""
    call = _placed(world, command)
    try:
        return changes.in_patch(call) if call else {}
    except Refused:
        return {}
