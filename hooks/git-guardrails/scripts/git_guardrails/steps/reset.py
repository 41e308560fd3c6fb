"""git reset."""

from __future__ import annotations

from git_guardrails.call import Refused
from git_guardrails.state.content import UNCHANGED
from git_guardrails.steps.switching import force_files, update_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from git_guardrails.call import Call
    from git_guardrails.state.content import Content
    from git_guardrails.state.worktree import WorkTree
    from hookkit.shell import Word
    from hookkit.shell.arguments import Arguments

_MODES = ("--soft", "--mixed", "--hard", "--merge", "--keep")


def reset(call: Call) -> None:
    args = call.parse("--pathspec-from-file", "--recurse-submodules", " ".join(_MODES))
    mode = next((name for name, _ in reversed(args.options) if name in _MODES), "--mixed")
    if args.has("-p", "--patch"):
        return
    revision, paths = _revision_and_paths(call, args, mode)
    target = call.commit(revision)
    if paths:
        _reset_paths(call, paths, target, mode)
        return
    tree, old = call.tree, call.tree.head
    if mode in ("--soft", "--mixed"):
        _keep_files(tree, target, mode)
    else:
        {"--hard": force_files, "--merge": undo_merge, "--keep": _keep_changes}[mode](tree, target)
        if target != old and tree.branch:
            call.move_branch(tree.branch, target)
        tree.head = target
    if mode == "--hard":
        call.discard_in_submodules(args)
    tree.marks["ORIG_HEAD"] = old
    if tree.operation not in ("rebase", "am"):
        tree.operation = None


def _revision_and_paths(call: Call, args: Arguments, mode: str) -> tuple[Word | None, list[Word]]:
    words = args.operands
    is_revision = bool(words) and args.separator != 0
    if is_revision and args.separator is None and mode == "--mixed" and words[0].known:
        from git_guardrails.state.revisions import resolve

        is_revision = resolve(call.tree, words[0]) is not None
    return words[0] if is_revision else None, call.paths(args, words[is_revision:])


def _reset_paths(call: Call, paths: list[Word], target: str, mode: str) -> None:
    from git_guardrails.steps.checkout import copy_from_commit

    if mode != "--mixed":
        raise Refused
    spec = call.pathspec(paths)
    copy_from_commit(call, spec, target, staged=True, worktree=False, overlay=False)


def _keep_files(tree: WorkTree, target: str, mode: str) -> None:
    if mode == "--soft" and tree.operation == "merge":
        raise Refused
    move_head_only(tree, target)
    if mode == "--mixed":
        _unstage(tree)


def move_head_only(tree: WorkTree, target: str) -> None:
    """What the commits left behind held becomes uncommitted work."""
    history = tree.repo.history
    in_target = history.changes(tree.head, target)
    for path, content in history.changes(target, tree.head).items():
        entry = tree.entry(path)
        index, work = _on_top(entry.index, content), _on_top(entry.work, content)
        tree.put(path, index, work, in_head=in_target.get(path) is not None)
    tree.advance(target)


def _on_top(edited: Content, committed: Content) -> Content:
    return None if edited is None else edited | (committed or UNCHANGED)


def _unstage(tree: WorkTree) -> None:
    for path, entry in tree.where("staged").items():
        tree.put(path, entry.head, entry.work)


def undo_merge(tree: WorkTree, target: str) -> None:
    """`reset --merge`: staged changes and conflicts go, and files that are only edited stay."""
    staged = tree.where("staged")
    differing = tree.repo.history.changes(tree.head, target)
    for path, entry in tree.where("unstaged").items():
        if (path in staged or path in differing) and not entry.stages and entry.work is not None:
            raise Refused
    for path in staged:
        tree.revert(path)
    update_files(tree, target)


def _keep_changes(tree: WorkTree, target: str) -> None:
    if tree.operation == "merge":
        raise Refused
    update_files(tree, target)
    _unstage(tree)
