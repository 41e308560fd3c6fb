"""git merge, rebase, cherry-pick, revert and am. A merge is taken to have no conflict."""

from __future__ import annotations

from git_guardrails.call import Refused
from git_guardrails.steps.commits import record
from git_guardrails.steps.reset import move_head_only, undo_merge
from git_guardrails.steps.switching import discard_changes, update_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from git_guardrails.call import Call
    from hookkit.shell.arguments import Arguments

VALUED = "-m --message -F --file -s --strategy -X --strategy-option --onto -x --exec --mainline"
FLAGS = "--abort --skip --continue --quit --squash --ff-only --no-ff --no-commit --autostash"


def _steers(call: Call, args: Arguments) -> bool:
    """Handle --abort, --skip, --continue and --quit."""
    if not args.has("--abort", "--skip", "--continue", "--quit"):
        return False
    tree = call.tree
    if tree.operation != call.name:
        if call.world.may_have_conflict:
            return True
        raise Refused
    if args.has("--continue"):
        if tree.where("stages"):
            raise Refused
        record(call, {path: entry.index for path, entry in tree.where("staged").items()})
    elif call.name == "rebase" and not args.has("--quit"):
        discard_changes(tree)
    elif not args.has("--quit"):
        undo_merge(tree, tree.head)
    if call.name == "rebase" and not args.has("--quit"):
        _leave_rebase(call, aborted=args.has("--abort"))
    tree.operation = None
    return True


def _leave_rebase(call: Call, aborted: bool) -> None:
    tree = call.tree
    tree.branch = tree.rebasing_branch()
    original = call.repo.refs.get(tree.branch or "")
    if original:
        head = tree.head
        tree.advance(original if aborted else call.history.plan(head, {}, [head], [original]))


def _upstream(call: Call) -> str:
    upstream = call.upstream()
    if upstream is None:
        raise Refused
    return upstream


def merge(call: Call) -> None:
    args = call.parse(VALUED, flags=FLAGS)
    if not _steers(call, args):
        for commit in [call.commit(word) for word in args.operands] or [_upstream(call)]:
            merge_in(call, args, commit)


def merge_in(call: Call, args: Arguments, theirs: str) -> None:
    tree, history = call.tree, call.history
    if tree.operation == "merge":
        raise Refused
    if history.contains(tree.head, theirs):
        return
    is_ahead = history.contains(theirs, tree.head)
    if args.has("--ff-only") and not is_ahead and not history.is_unknown(theirs):
        raise Refused
    result = theirs
    if not is_ahead or args.has("--no-ff", "--squash"):
        if tree.where("staged") and not args.has("--autostash"):
            raise Refused
        result = _combine(call, theirs, [tree.head, theirs])
    old = tree.head
    _arrive(call, result, args.has("--autostash") or call.config.enabled("merge.autoStash"))
    if args.has("--squash") or (args.has("--no-commit") and result != theirs):
        move_head_only(tree, old)
        if not args.has("--squash"):
            tree.operation, tree.marks["MERGE_HEAD"] = "merge", theirs


def _combine(call: Call, theirs: str, parents: list[str], replaces: tuple[str, ...] = ()) -> str:
    """A commit with the changes of both sides."""
    history, ours = call.history, call.tree.head
    base = history.merge_base(ours, theirs)
    incoming = {} if history.is_unknown(theirs) else history.changes(base, theirs)
    if history.is_unknown(theirs) or incoming.keys() & history.changes(base, ours).keys():
        _may_conflict(call)
    commit = history.plan(ours, incoming, parents, replaces)
    history.planned[commit].edits = set()
    return commit


def _may_conflict(call: Call) -> None:
    call.may_fail()
    call.world.may_have_conflict = True


def _arrive(call: Call, commit: str, autostash: bool) -> None:
    tree = call.tree
    update_files(tree, commit, carry=autostash)
    tree.marks["ORIG_HEAD"] = tree.head
    tree.advance(commit)


def rebase(call: Call) -> None:
    args = call.parse(VALUED.replace("-m ", ""), flags=FLAGS)
    if _steers(call, args):
        return
    tree, words = call.tree, args.operands
    if args.has("--root", "--edit-todo", "--show-current-patch"):
        return
    onto = args.value("--onto") or next(iter(words), None)
    target = call.commit(onto) if onto else _upstream(call)
    if len(words) > 1:
        commit = call.commit(words[1])
        update_files(tree, commit)
        tree.branch = ref if (ref := f"refs/heads/{words[1]}") in call.repo.refs else None
        tree.head = commit
    rebase_onto(call, args, target)


def rebase_onto(call: Call, args: Arguments, target: str) -> None:
    tree, history = call.tree, call.history
    autostash = args.has("--autostash") or call.config.enabled("rebase.autoStash")
    if tree.operation or (tree.where("changed") and not autostash):
        raise Refused
    if history.contains(target, tree.head):
        _arrive(call, target, autostash)
    elif not history.contains(tree.head, target):
        _arrive(call, _combine(call, target, [target], (tree.head,)), autostash)


def cherry_pick(call: Call) -> None:
    args = call.parse("-m --mainline --strategy -X --strategy-option", flags=FLAGS)
    if _steers(call, args):
        return
    tree, history = call.tree, call.history
    old = tree.head
    for word in args.operands:
        if ".." in word:
            _may_conflict(call)
            continue
        commit = call.commit(word)
        sides = [history.parent(commit) or "", commit]
        before, after = sides[::-1] if call.name == "revert" else sides
        changes = history.changes(before, after)
        if changes.keys() & history.changes(before, tree.head).keys():
            _may_conflict(call)
        _arrive(call, history.plan(tree.head, changes, [tree.head]), autostash=False)
    if args.has("-n", "--no-commit"):
        move_head_only(tree, old)


revert = cherry_pick


def am(call: Call) -> None:
    if not _steers(call, call.parse(flags=FLAGS)):
        _may_conflict(call)
