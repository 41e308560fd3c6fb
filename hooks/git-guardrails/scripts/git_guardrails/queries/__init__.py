"""What a read-only command prints and returns at this point of the command line."""

from __future__ import annotations

from git_guardrails.call import Call, Refused
from git_guardrails.queries import changes, refs
from git_guardrails.screen import git_arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from git_guardrails.state.content import Edit
    from git_guardrails.state.world import World
    from hookkit.shell import Command, Word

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
    if git_arguments(command) is None:
        from git_guardrails.queries.programs import program_output

        return program_output(world, command)
    call = _placed(world, command)
    try:
        return _ANSWERS.get(call.name, refs.from_git)(call) if call else None
    except Refused:
        return ""


def file_text(call: Call, name: Word) -> str | None:
    """The text of a file that a git command reads, or of its input for `-`."""
    command = call.command
    if name != "-":
        from git_guardrails.queries.programs import read_text

        return read_text(call.world, call.cwd, name)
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
