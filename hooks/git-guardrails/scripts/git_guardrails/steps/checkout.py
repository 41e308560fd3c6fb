"""git checkout, switch and restore."""

from __future__ import annotations

from git_guardrails.call import Refused
from git_guardrails.state.config import short_name
from git_guardrails.state.content import Edit, plus
from git_guardrails.state.revisions import ref_of, resolve
from git_guardrails.state.worktree import UNKNOWN_BRANCH
from git_guardrails.steps.switching import force_files, in_the_way, update_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from git_guardrails.call import Call
    from git_guardrails.pathspec import Pathspec
    from git_guardrails.state.worktree import WorkTree
    from hookkit.shell import Word
    from hookkit.shell.arguments import Arguments

_FLAGS = (
    "--force --merge --detach --ours --theirs --patch --quiet --overlay --no-overlay "
    "--no-overwrite-ignore --discard-changes --staged --worktree --no-guess --no-track"
)
_OPTIONAL = "-t --track --recurse-submodules"
_CREATING = ("-b", "-c", "--create", "--orphan")
_RESETTING = ("-B", "-C", "--force-create")
_REDOING = ("--ours", "--theirs", "-2", "-3", "-m", "--merge", "--conflict")


def checkout(call: Call) -> None:
    args = call.parse("-b -B --orphan --conflict --pathspec-from-file", _OPTIONAL, _FLAGS)
    first, paths = _revision_and_paths(call, args)
    paths = call.paths(args, paths)
    if not paths and not args.has("-p", "--patch"):
        _switch_to(call, args, first)
    elif args.has(*_CREATING, *_RESETTING, "--detach"):
        raise Refused
    else:
        source = first and call.commit(first)
        overlay = not args.has("--no-overlay")
        _restore(call, args, paths, source, staged=bool(source), worktree=True, overlay=overlay)
        if not first and len(paths) == 1 and not paths[0].known and args.separator is None:
            call.tree.branch = UNKNOWN_BRANCH


def _revision_and_paths(call: Call, args: Arguments) -> tuple[Word | None, list[Word]]:
    words = args.operands
    if not words or args.separator == 0:
        return None, words
    first = words[0]
    if args.separator or args.has(*_CREATING, *_RESETTING, "--detach", "-t", "--track"):
        is_revision = True
    elif not first.known:
        is_revision = len(words) > 1 or args.has("-f", "--force")
    else:
        is_revision = bool(resolve(call.tree, first) or _guess(call, args, first))
    return (first, words[1:]) if is_revision else (None, words)


def switch(call: Call) -> None:
    args = call.parse("-c -C --create --force-create --orphan --conflict", _OPTIONAL, _FLAGS)
    if call.tree.operation or len(args.operands) > 1 or not call.args:
        raise Refused
    _switch_to(call, args, next(iter(args.operands), None))


def restore(call: Call) -> None:
    args = call.parse("-s --source --conflict --pathspec-from-file", _OPTIONAL, _FLAGS)
    paths = call.paths(args, args.operands)
    if not paths and not args.has("-p", "--patch"):
        raise Refused
    staged, revision = args.has("-S", "--staged"), args.value("-s", "--source")
    source = call.commit(revision) if staged or revision else None
    worktree = args.has("-W", "--worktree") or not staged
    overlay = args.has("--overlay")
    _restore(call, args, paths, source, staged=staged, worktree=worktree, overlay=overlay)


def _guess(call: Call, args: Arguments, name: Word) -> str | None:
    """The remote branch from which git would make a local one of this name."""
    if args.has("--no-guess") or len(args.operands) > 1:
        return None
    candidates = [f"refs/remotes/{remote}/{name}" for remote in call.config.remotes()]
    found = next((ref for ref in candidates if ref in call.repo.refs), None)
    if found is None and candidates and call.repo.fetched and _could_be_branch(call, name):
        found = candidates[0]
        call.repo.refs[found] = call.history.plan_unknown(call.tree.head)
    return found


def _could_be_branch(call: Call, name: Word) -> bool:
    spec = call.pathspec([name])
    return not spec.all_match([*call.tree.entries, *call.tree.index_files(spec.roots)])


def _switch_to(call: Call, args: Arguments, target: Word | None) -> None:
    tree = call.tree
    branch, start, commit = _destination(call, args, target)
    if branch and branch != tree.branch and not args.has("--ignore-other-worktrees", "-B", "-C"):
        from git_guardrails.steps.worktrees import checked_out

        if branch in call.repo.refs and branch in checked_out(call):
            raise Refused
    # Without a start point, `git switch -c` leaves the files alone even if it is forced.
    if args.has("-f", "--force", "--discard-changes") and (target or call.name == "checkout"):
        force_files(tree, commit)
        call.discard_in_submodules(args)
    else:
        carry = args.has("-m", "--merge", "--conflict")
        update_files(tree, commit, carry=carry, spare_ignored=args.has("--no-overwrite-ignore"))
    if branch != tree.branch or commit != tree.head:
        tree.visited.append(tree.branch or tree.head)
    if args.has("--orphan"):
        from git_guardrails.steps.reset import move_head_only

        tree.branch, tree.head = None, commit
        move_head_only(tree, "")
        tree.branch = branch
        return
    if branch and commit:
        call.move_branch(branch, commit)
        if start and start.startswith("refs/remotes/") and not args.has("--no-track"):
            call.repo.config.track(short_name(branch), start)
    tree.branch, tree.head = branch, commit


def _destination(
    call: Call, args: Arguments, target: Word | None
) -> tuple[str | None, str | None, str]:
    """The branch to end on, the ref that a new branch starts from, and the commit."""
    tree, refs = call.tree, call.repo.refs
    start = ref_of(tree, target) if target else None
    name = args.value(*_CREATING, *_RESETTING)
    if name is None and target and args.has("-t", "--track"):
        name = target.derive(target.partition("/")[2])
    if name is not None:
        branch = f"refs/heads/{name}" if name.known else UNKNOWN_BRANCH
        if name.known and branch in refs and not args.has(*_RESETTING):
            raise Refused
        is_empty = call.name == "switch" and args.has("--orphan")
        return branch, start, "" if is_empty else call.commit(target)
    if args.has("-d", "--detach"):
        return None, None, call.commit(target)
    if target is None or target in ("HEAD", "@"):
        return tree.branch, None, tree.head
    if not target.known:
        return UNKNOWN_BRANCH, None, call.commit(target)
    local = start if target.startswith(("-", "@{-")) else f"refs/heads/{target}"
    if local and local in refs:
        return local, None, refs[local]
    if not resolve(tree, target) and (remote := _guess(call, args, target)):
        return f"refs/heads/{target}", remote, refs[remote]
    if call.name == "switch":
        raise Refused
    return None, None, call.commit(target)


def _restore(
    call: Call,
    args: Arguments,
    words: list[Word],
    source: str | None,
    *,
    staged: bool,
    worktree: bool,
    overlay: bool,
) -> None:
    if args.has("-p", "--patch") and not call.is_answered():
        return
    spec = call.pathspec(words)
    if source is None:
        require_matches(call, spec, [])
        _from_index(call.tree, spec, args)
    else:
        copy_from_commit(call, spec, source, staged=staged, worktree=worktree, overlay=overlay)
    if worktree:
        call.discard_in_submodules(args, spec)


def require_matches(call: Call, spec: Pathspec, more: list[str]) -> None:
    """One path that git does not know makes it refuse them all."""
    tree = call.tree
    known = [*tree.where("tracked"), *more]
    if call.world.doubt or call.repo.is_new or spec.all_match(known):
        return
    if spec.roots == {""} and len(spec.included) == 1:
        return  # Whether a lone pattern matches a clean file is not worth listing them all.
    known += [p.path for p in spec.included if p.is_plain and tree.entry(p.path).tracked]
    if not spec.all_match(known) and not spec.all_match([*known, *tree.index_files(spec.roots)]):
        raise Refused


def _from_index(tree: WorkTree, spec: Pathspec, args: Arguments) -> None:
    selected = {path: entry for path, entry in tree.where("unstaged").items() if path in spec}
    redoes_conflicts = args.has(*_REDOING)
    skips_conflicts = args.has("-f", "--force", "--ignore-unmerged")
    if not (redoes_conflicts or skips_conflicts) and any(e.stages for e in selected.values()):
        raise Refused
    for path, entry in selected.items():
        if not entry.stages:
            tree.write(path, entry.index)
        elif redoes_conflicts:
            tree.write(path, plus(None, Edit(path, is_work=False)))
    if tree.operation and args.has("-m", "--merge", "--conflict"):
        # git remembers the conflict of a file that was resolved and added, and brings it back.
        for line in tree.git.fields("ls-files", "-z", "--resolve-undo"):
            if (path := line.partition("\t")[2]) in spec:
                markers = plus(None, Edit(path, is_work=False))
                tree.put(path, markers, markers)


def copy_from_commit(
    call: Call, spec: Pathspec, source: str, *, staged: bool, worktree: bool, overlay: bool
) -> None:
    tree = call.tree
    changes = {p: c for p, c in call.history.changes(tree.head, source).items() if p in spec}
    if worktree:
        if not call.history.is_unknown(source):
            require_matches(call, spec, list(changes))
        for path in in_the_way(tree, changes):
            tree.write(path, None)
    for path in {*changes, *(path for path in tree.where("changed") if path in spec)}:
        entry = tree.entry(path)
        content = changes.get(path, entry.head)
        if content is not None or (not overlay and entry.index is not None):
            if staged:
                tree.put(path, content, content if worktree else entry.work)
            else:
                tree.write(path, content)
