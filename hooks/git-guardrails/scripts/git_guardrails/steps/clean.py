"""git clean."""

from __future__ import annotations

import posixpath

from git_guardrails.call import Refused
from git_guardrails.state.paths import parents
from git_guardrails.state.status import untracked_entry
from hookkit.wildcards import ignore_verdict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from git_guardrails.call import Call
    from git_guardrails.state.content import Entry
    from git_guardrails.state.worktree import WorkTree
    from hookkit.shell.arguments import Arguments


def clean(call: Call) -> None:
    args = call.parse("-e --exclude", flags="--force --dry-run --interactive --quiet")
    force = args.count("-f", "--force")
    if args.has("-n", "--dry-run"):
        return
    if args.has("-i", "--interactive"):
        if not call.is_answered():
            return
    elif not force and call.config.enabled("clean.requireForce", True):
        raise Refused
    if args.has("-x") and args.has("-X"):
        raise Refused
    for path in _doomed(call, args, removes_repositories=force > 1):
        call.tree.write(path, None)


def _doomed(call: Call, args: Arguments, removes_repositories: bool) -> list[str]:
    tree = call.tree
    spec = call.pathspec(args.operands, default=call.prefix)
    rules: list[str] = [rule for rule in args.values("-e", "--exclude") if rule.known]
    if args.has("-x", "-X"):
        from git_guardrails.ignored import list_ignored_folders

        list_ignored_folders(tree)
    if removes_repositories:
        _list_former_submodules(call)
    paths = [
        path
        for path, entry in tree.where("untracked").items()
        if path in spec
        and _is_ignored(path, entry, rules, args) == args.has("-X")
        and (removes_repositories or not tree.is_repository(path))
    ]
    if args.has("-d") or args.operands:
        return paths
    return _outside_untracked_folders(call, paths, args.has("-X"))


def _list_former_submodules(call: Call) -> None:
    """A submodule that an earlier step took out of the index is now an untracked repository."""
    from git_guardrails.steps.submodules import submodules_of

    tree = call.tree
    for module in submodules_of(call.world, tree):
        path = module.top[len(tree.top) + 1 :]
        if path not in tree.index_files([path]) and module.has_changes:
            tree.entries[f"{path}/"] = untracked_entry(tree.top, f"{path}/", ignored=False)


def _is_ignored(path: str, entry: Entry, rules: list[str], args: Arguments) -> bool:
    verdict = ignore_verdict(rules, path) if rules else None
    return entry.ignored and not args.has("-x") if verdict is None else verdict


def _outside_untracked_folders(call: Call, paths: list[str], only_ignored: bool) -> list[str]:
    """Without -d, git leaves a folder alone unless it also holds a file that is to stay."""
    files = [path for path in paths if not path.endswith("/")]
    entered = {""}
    if folders := set(map(posixpath.dirname, files)) - entered:
        entered |= _tracked_folders(call.tree, folders)
        if only_ignored:
            entered.update(folder for path in call.tree.new_files() for folder in parents(path))
    return [path for path in files if posixpath.dirname(path) in entered]


def _tracked_folders(tree: WorkTree, under: set[str]) -> set[str]:
    folders = {path.rpartition("/")[0] for path in tree.index_files(under)}
    return {name for folder in folders for name in (folder, *parents(folder))}
