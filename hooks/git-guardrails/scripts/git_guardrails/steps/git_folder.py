"""`rm` on a repository's .git folder, on a vital part of it, or on a folder that holds it."""

from __future__ import annotations

import os

from git_guardrails.losses import Loss, numbered, quote
from git_guardrails.state.paths import inside, real
from hookkit.text import one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from git_guardrails.state.worktree import WorkTree
    from git_guardrails.state.world import World

_VITAL = ("objects", "refs", "logs", "packed-refs", "reftable", "modules", "HEAD")


def guard_git_folder(world: World, file: str) -> None:
    top, is_in_git, part = f"{file}/".partition("/.git/")
    top, part = top.rstrip("/"), part.rstrip("/")
    if not os.path.lexists(file) or os.path.islink(file) or not os.path.isdir(f"{top}/.git"):
        return
    if part and not _is_vital(part):
        return
    tree = world.tree_at(top)
    if tree is None or tree.top != top or tree.repo.is_new:
        return
    if inside(part, "modules") and not _holds_submodule_history(world, tree, file):
        return
    if part.startswith("refs/heads/") and part in tree.repo.refs:
        world.dropped.append((tree, part, tree.repo.refs.pop(part)))
    elif is_in_git:
        _stop(world, file, top, "erase the history of")
    elif inside(real(world.start), top) or _has_unpushed_history(tree):
        _stop(world, file, top, "erase, with its history,")


def _is_vital(part: str) -> bool:
    name = part.rpartition("/")[2]
    if name.endswith(".lock") or name.startswith("tmp_"):
        return False
    if part.startswith(("refs/original", "refs/remotes", "refs/tags")):
        return False
    return part.partition("/")[0] in _VITAL


def _holds_submodule_history(world: World, tree: WorkTree, folder: str) -> bool:
    from git_guardrails.steps.submodules import submodules_of

    modules = [m for m in submodules_of(world, tree, recursive=True) if inside(m.git_dir, folder)]
    if not modules and (own := world.tree_at(folder)) and own.repo is not tree.repo:
        modules = [own]
    return any(map(_has_unpushed_history, modules))


def _has_unpushed_history(tree: WorkTree) -> bool:
    """Another repository that has no remote is taken for a scratch one."""
    repo = tree.repo
    pushed = [commit for ref, commit in repo.refs.items() if ref.startswith("refs/remotes/")]
    tips = {repo.refs[ref] for ref in repo.branches()}
    return bool(pushed and (repo.stashes or any(repo.history.only_in(t, pushed) for t in tips)))


def _stop(world: World, file: str, top: str, effect: str) -> None:
    target = top if file == top else f"{top}/.git"
    aside = numbered(f"{top}-removed" if file == top else f"{top}-removed.git", os.path.exists)
    is_whole = file == target
    world.losses.append(
        Loss(
            f"{effect} {one_line(top, 200)}",
            instead=quote(["mv", target, aside] if is_whole else ["git", "-C", top, "gc"]),
            advice="Move it aside, for the user to delete"
            if is_whole
            else "To tidy it safely, run",
        )
    )
