"""git worktree."""

from __future__ import annotations

import os

from git_guardrails.call import Refused
from git_guardrails.state.paths import real
from git_guardrails.state.worktree import WorkTree

TYPE_CHECKING = False
if TYPE_CHECKING:
    from git_guardrails.call import Call
    from git_guardrails.state.world import World
    from hookkit.shell import Word
    from hookkit.shell.arguments import Arguments


def _listed(call: Call) -> dict[str, dict[str, str]]:
    """The work trees by their folder, the main one first, as git lists them."""
    found: dict[str, dict[str, str]] = {}
    if call.tree.is_linked or os.path.isdir(f"{call.repo.folder}/worktrees"):
        for block in call.repo.git.text("worktree", "list", "--porcelain").split("\n\n")[:-1]:
            facts = dict(line.partition(" ")[::2] for line in block.split("\n"))
            found[facts["worktree"]] = facts
    for tree in call.world.all_trees():
        if tree.repo is call.repo and tree.top:
            branch = tree.branch or tree.rebasing_branch() or ""
            found.setdefault(tree.top, {})["branch"] = branch
    return {top: facts for top, facts in found.items() if top not in call.repo.removed_trees}


def checked_out(call: Call) -> set[str]:
    return {facts.get("branch", "") for facts in _listed(call).values()}


def worktree(call: Call) -> None:
    args = call.parse("-b -B --reason --expire", flags="--force --detach")
    action, words = "".join(args.operands[:1]), args.operands[1:]
    if action == "add" and words:
        _add(call, args, words)
    elif action == "remove" and len(words) == 1:
        _remove(call, args, words[0])
    elif action in ("lock", "unlock") and words:
        call.repo.locked_trees.update(dict.fromkeys(_named(call, words[0]), action == "lock"))
    elif action == "move" and len(words) == 2:
        for top in _named(call, words[0]):
            call.repo.moved_trees[real(call.cwd, words[1])] = top
    elif action == "prune":
        world = call.world
        gone = [top for top in _listed(call) if world.is_removed(top) or not world.has_folder(top)]
        call.repo.removed_trees.update(gone)


def _add(call: Call, args: Arguments, words: list[Word]) -> None:
    top, refs = real(call.cwd, words[0]), call.repo.refs
    start = words[1] if len(words) > 1 else None
    name = args.value("-b", "-B") or start or os.path.basename(top)
    branch: str | None = f"refs/heads/{name}"
    if branch in refs and (args.has("-b") or (args.has("-B") and branch in checked_out(call))):
        raise Refused
    if args.has("-b", "-B") or (start is None and branch not in refs):
        commit = call.commit(start)
        call.move_branch(f"refs/heads/{name}", commit)
    elif branch in refs:
        commit = refs[branch]
    elif f"refs/remotes/origin/{name}" in refs:
        commit = refs[f"refs/heads/{name}"] = refs[f"refs/remotes/origin/{name}"]
    else:
        branch, commit = None, call.commit(start)
    branch = None if args.has("-d", "--detach") else branch
    call.world.planned[top] = WorkTree(call.repo, call.tree.git, top, "", commit, branch)
    call.repo.removed_trees.discard(top)


def _named(call: Call, word: Word) -> list[str]:
    """The linked work trees that a word may name: by its path, or by a unique end of it."""
    tops = list(_listed(call))
    if not word.known:
        call.doubt(word)
        return tops[1:]
    by_end = [top for top in tops if top.endswith(f"/{word}")]
    chosen = by_end[0] if len(by_end) == 1 else real(call.cwd, word)
    chosen = call.repo.moved_trees.get(chosen, chosen)
    return [chosen] if chosen in tops[1:] else []


def _remove(call: Call, args: Arguments, word: Word) -> None:
    force = args.count("-f", "--force")
    listed = _listed(call)
    call.succeeds = False
    for top in _named(call, word):
        is_locked = call.repo.locked_trees.get(top, "locked" in listed[top])
        tree = call.world.tree_at(top) if call.world.has_folder(top) else None
        if (is_locked and force < 2) or (tree and not force and tree.has_changes):
            continue
        if tree:
            remove_files(call.world, tree)
        call.repo.removed_trees.add(top)
        call.succeeds = True


def remove_files(world: World, tree: WorkTree) -> None:
    from git_guardrails.ignored import list_ignored_folders
    from git_guardrails.steps.submodules import submodules_of

    for module in submodules_of(world, tree):
        remove_files(world, module)
    list_ignored_folders(tree)
    for path in list(tree.entries):
        tree.revert(path)
