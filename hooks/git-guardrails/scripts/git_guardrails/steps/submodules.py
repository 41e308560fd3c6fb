"""git submodule."""

from __future__ import annotations

import os

from git_guardrails.call import Refused
from git_guardrails.losses import quote
from git_guardrails.steps.switching import discard_changes
from git_guardrails.steps.worktrees import remove_files
from hookkit.shell.arguments import split_arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from git_guardrails.call import Call
    from git_guardrails.pathspec import Pathspec
    from git_guardrails.state.worktree import WorkTree
    from git_guardrails.state.world import World


def submodules_of(
    world: World, tree: WorkTree, spec: Pathspec | None = None, *, recursive: bool = False
) -> list[WorkTree]:
    """The submodules that are checked out."""
    if not tree.has_submodules:
        return []
    listing = tree.git.run("config", "-z", "-f", ".gitmodules", "--get-regexp", r"\.path$")[1]
    found = []
    for path in sorted(item.partition("\n")[2] for item in listing.split("\0")[:-1]):
        folder = f"{tree.top}/{path}"
        if (spec is None or path in spec) and os.path.exists(f"{folder}/.git"):
            module = world.tree_at(folder)
            if module and module.top.startswith(tree.top + "/"):
                found.append(module)
                found += submodules_of(world, module, recursive=True) if recursive else []
    return found


def discard_in(world: World, tree: WorkTree, spec: Pathspec | None) -> None:
    for module in submodules_of(world, tree, spec, recursive=True):
        discard_changes(module)


def submodule(call: Call) -> None:
    outer = split_arguments(call.args, stop_at_operand=True)
    action, call.args = "".join(outer.operands[:1]), outer.operands[1:]
    if action == "foreach":
        _foreach(call)
    elif action == "deinit":
        _deinit(call)
    elif action == "update":
        _update(call)
    else:
        call.succeeds = None


def _update(call: Call) -> None:
    args = call.parse("--reference --depth -j --jobs --filter", flags="--force --recursive")
    call.succeeds = None
    if args.has("-f", "--force") and not args.has("--merge", "--rebase", "-m", "-r"):
        spec, recursive = call.pathspec(args.operands), args.has("--recursive")
        for module in submodules_of(call.world, call.tree, spec, recursive=recursive):
            discard_changes(module)


def _deinit(call: Call) -> None:
    args = call.parse(flags="--force --all")
    if args.has("--all") == bool(args.operands):
        raise Refused
    for module in submodules_of(call.world, call.tree, call.pathspec(args.operands)):
        if module.has_changes and not args.has("-f", "--force"):
            raise Refused
        remove_files(call.world, module)


def _foreach(call: Call) -> None:
    from git_guardrails.steps.nested import run_script

    args = split_arguments(call.args, stop_at_operand=True)
    words, top = args.operands, call.tree.top
    script = words[0] if len(words) == 1 else quote(words)
    for module in submodules_of(call.world, call.tree, recursive=args.has("--recursive")):
        path = module.top[len(top) + 1 :]
        env = dict.fromkeys(("name", "path", "sm_path", "displaypath"), path)
        env.update(toplevel=top, sha1=module.head)
        if not run_script(call.world, script, module.top, call.depth, env=env):
            call.succeeds = None
