"""What each command does to the model. A step's module is loaded when it is first needed."""

# ruff: noqa: SIM905
from __future__ import annotations

from git_guardrails.call import Call, Refused
from git_guardrails.screen import HARMLESS, REMOVERS, git_arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from git_guardrails.state.world import World
    from hookkit.shell import Command
    from hookkit.shell.model import OutputOf

# Each subcommand is a function of its module, with `_` for `-`.
_MODULES = {
    "branches": "branch tag update-ref symbolic-ref",
    "checkout": "checkout switch restore",
    "clean": "clean",
    "commits": "add stage commit",
    "creation": "init clone",
    "history": "filter-branch filter-repo reflog prune gc",
    "merges": "merge rebase cherry-pick revert am",
    "plumbing": "read-tree checkout-index apply",
    "push": "push",
    "remotes": "fetch pull remote config",
    "removal": "rm mv",
    "reset": "reset",
    "stash": "stash",
    "submodules": "submodule",
    "worktrees": "worktree",
}
_MODULE_OF = {name: module for module, names in _MODULES.items() for name in names.split()}
_FILE_PROGRAMS = (*REMOVERS, "cp", "mv", "mkdir", "tee", "sed", "gsed", "perl", "rsync", "tar")
_CHANGE_NO_FILES = frozenset(
    ": [ [[ awk cat cd cut echo exit export false find grep head ls popd printf pushd pwd read "
    "set sleep sort tail test tr true uniq wc".split()
)
_PRINTS_AND_EXITS = ("-h", "--help", "-v", "--version")


def perform(world: World, command: Command, depth: int = 0) -> bool | None:
    """Apply a command to the model. Returns whether it succeeds, if that can be told."""
    args = git_arguments(command)
    has_output = args is not None and any(word.startswith("--output=") for word in args)
    if command.name in _FILE_PROGRAMS or has_output or any(r.writes for r in command.redirects):
        from git_guardrails.steps.files import change_files

        change_files(world, command)
    if args is not None:
        return perform_git(Call(world, command, args), depth)
    if command.name == "grep" and command.feeders:
        from git_guardrails.queries import finds_match

        return finds_match(world, command)
    if command.words and command.name not in _CHANGE_NO_FILES:
        world.has_unseen_changes = True
    return command.succeeds


def perform_git(call: Call, depth: int) -> bool | None:
    world, call.depth = call.world, depth
    if not call.name or any(name in _PRINTS_AND_EXITS for name, _ in call.options):
        return None
    try:
        _run(call)
    except Refused:
        call.succeeds = False
    # A failure cuts off the rest of an && chain, so it is only reported if the model is whole.
    if world.doubt or (call.succeeds is False and world.has_unseen_changes):
        call.succeeds = None
    if call.succeeds is None and call.name not in HARMLESS - {"bisect", "update-index"}:
        world.has_unseen_changes = True
    return call.succeeds


def _run(call: Call) -> None:
    if _MODULE_OF.get(call.name) != "creation":
        tree = call.find_tree()
        if tree is None:
            call.succeeds = None
            return
        call.enter(tree)
    if call.name in _MODULE_OF:
        _step(call.name)(call)
    elif call.name in HARMLESS:
        from git_guardrails.queries import exit_status

        call.succeeds = exit_status(call)
    else:
        from git_guardrails.steps.nested import run_alias

        call.succeeds = run_alias(call)


def output_reader(world: World) -> OutputOf:
    def output_of(pipeline: list[Command]) -> str | None:
        from git_guardrails.queries import pipeline_output

        return pipeline_output(world, pipeline)

    return output_of


def _step(name: str) -> Callable[[Call], None]:
    function = name.replace("-", "_")
    module = __import__(f"{__name__}.{_MODULE_OF[name]}", fromlist=[function])
    step: Callable[[Call], None] = getattr(module, function)
    return step
