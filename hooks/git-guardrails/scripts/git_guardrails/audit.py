"""After a step: finds the edits, stashes and commits that nothing holds any more."""

from __future__ import annotations

from git_guardrails.losses import Loss, count
from git_guardrails.rescue import Rescue
from git_guardrails.state.config import short_name
from hookkit.text import listing, one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from git_guardrails.state.content import Edit, Entry
    from git_guardrails.state.worktree import WorkTree
    from git_guardrails.state.world import World
    from hookkit.shell import Command


def audit(world: World, command: Command) -> list[Loss]:
    rescue = Rescue(world, command.cwd or world.start)
    losses = world.losses
    trees = [tree for tree in world.all_trees() if tree.released]
    if trees or world.dropped_stashes:
        held = world.held()
        for tree in trees:
            losses += _lost_files(world, tree, held, rescue)
        losses += _lost_stashes(world, held, rescue)
    losses += _lost_commits(world, rescue)
    forgive(world)
    return losses


def forgive(world: World) -> None:
    """Close a step. What `rm` or a redirect does to unsaved files is not this guard's business."""
    world.losses, world.dropped_stashes = [], []
    for tree in world.all_trees():
        tree.released = {}


def _lost_files(world: World, tree: WorkTree, held: set[Edit], rescue: Rescue) -> list[Loss]:
    gone = {edit: place for edit, place in tree.released.items() if edit not in held}
    if not gone or (world.settings.disposable_worktrees and tree.is_linked):
        return []
    from git_guardrails.copies import without_copy

    at_stake = [edit for edit, place in gone.items() if _is_work(world, tree, edit, *place)]
    lost = dict(sorted((gone[edit] for edit in without_copy(tree, at_stake)), key=lambda p: p[0]))
    if not lost:
        return []
    kinds: dict[str, list[str]] = {}
    for path, entry in lost.items():
        kinds.setdefault(_kind(path, entry), []).append(path)
    named = " and ".join(f"{kind} {listing(paths)}" for kind, paths in kinds.items())
    return [Loss(f"destroy {named}{rescue.place(tree)}", save=rescue.files(tree, lost))]


def _is_work(world: World, tree: WorkTree, edit: Edit, path: str, entry: Entry) -> bool:
    if not edit.is_work:
        return False
    if entry.ignored:
        from git_guardrails.ignored import is_disposable

        return not is_disposable(tree, path, world.settings.disposable_files)
    if entry.stages and edit.file:
        from git_guardrails.conflicts import is_untouched

        return not is_untouched(tree, path, entry.stages)
    return True


def _kind(path: str, entry: Entry) -> str:
    if entry.stages:
        return "the conflict resolution in"
    if entry.tracked:
        return "uncommitted changes to"
    return "the ignored, irreplaceable" if entry.ignored else "the untracked"


def _lost_stashes(world: World, held: set[Edit], rescue: Rescue) -> list[Loss]:
    losses = []
    for tree, number, stash in world.dropped_stashes:
        from git_guardrails.copies import without_copy

        stash.read(tree.repo.history)
        lost = without_copy(tree, [edit for edit in stash.edits - held if edit.is_work])
        if lost:
            name = f"stash@{{{number}}}"
            files = listing(sorted({edit.path for edit in lost}))
            what = f'drop {name} ("{one_line(stash.subject, 80)}": {files}){rescue.place(tree)}'
            losses.append(Loss(what, save=rescue.tag(tree, "stash", name)))
    return losses


def _lost_commits(world: World, rescue: Rescue) -> list[Loss]:
    """Branches that earlier steps dropped count again: this step may remove their last copy."""
    losses = []
    for dropped in list(world.dropped):
        tree, ref, tip = dropped
        stranded = _stranded_commits(tree, tip)
        if stranded:
            world.dropped.remove(dropped)
            name = short_name(ref)
            commits = f"{count(len(stranded), 'commit')} of {one_line(name, 100)}"
            if subject := tree.repo.subjects.get(tip):
                commits += f' (up to "{one_line(subject, 80)}")'
            what = f"strand {commits}{rescue.place(tree)}"
            target = name if tip in tree.repo.history.planned else tip[:12]
            save = rescue.tag(tree, name, target)
            losses.append(Loss(f"{what}, which no other branch, tag or remote has", save=save))
            if tree.repo.history.is_unknown(tree.repo.refs.get(ref, "")):
                losses[-1].doubt = "the commit that it moves to is not known"
    return losses


def _stranded_commits(tree: WorkTree, tip: str) -> list[str]:
    history, tips = tree.repo.history, tree.repo.tips()

    def has_work(commit: str) -> bool:
        planned = history.planned.get(commit)
        return planned is None or any(
            edit.is_work and (not edit.source or history.only_in(edit.source, tips))
            for edit in planned.edits
        )

    return [commit for commit in history.only_in(tip, tips) if has_work(commit)]
