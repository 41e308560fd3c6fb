"""git branch, tag, update-ref and symbolic-ref."""

from __future__ import annotations

from git_guardrails.call import Refused
from git_guardrails.state.config import short_name
from git_guardrails.state.revisions import ref_of
from git_guardrails.steps.worktrees import checked_out
from hookkit.wildcards import matches

TYPE_CHECKING = False
if TYPE_CHECKING:
    from git_guardrails.call import Call
    from hookkit.shell import Word
    from hookkit.shell.arguments import Arguments

FILTERS = "--contains --no-contains --merged --no-merged --points-at"
_LISTING = (*FILTERS.split(), "-l", "--list", "-a", "--all", "-r", "--remotes", "--show-current")
_FLAGS = "--delete --force --move --copy --remotes --list --all --quiet --no-track --show-current"


def branch(call: Call) -> None:
    args = call.parse(f"-u --set-upstream-to --format --sort {FILTERS}", "-t --track", _FLAGS)
    forced = args.has("-f", "--force", "-D", "-M", "-C")
    names = args.operands
    subject = names[0] if names else call.tree.branch_name
    if args.has("-d", "-D", "--delete"):
        _delete(call, args, forced)
    elif args.has("-m", "-M", "--move", "-c", "-C", "--copy") and 1 <= len(names) <= 2:
        _rename(call, names, forced, keep_old=args.has("-c", "-C", "--copy"))
    elif upstream := args.value("-u", "--set-upstream-to"):
        call.repo.config.track(subject, ref_of(call.tree, upstream) or "")
    elif args.has("--unset-upstream"):
        call.repo.config.set(f"branch.{subject}.merge")
    elif 1 <= len(names) <= 2 and not args.has(*_LISTING, "--edit-description"):
        _create(call, names, forced)


def _refs_named(call: Call, word: Word, prefix: str) -> list[str]:
    """The ref of that name, or each that an unknown word may stand for."""
    if word.known:
        is_previous = word == "-" or word.startswith("@{-")
        return [(ref_of(call.tree, word) or "") if is_previous else prefix + word]
    pattern = prefix + call.doubt(word)
    return [ref for ref in call.repo.refs if matches(pattern, ref)]


def _delete(call: Call, args: Arguments, forced: bool) -> None:
    is_remote = args.has("-r", "--remotes")
    in_use, refs = checked_out(call), call.repo.refs
    for word in args.operands:
        for ref in _refs_named(call, word, "refs/remotes/" if is_remote else "refs/heads/"):
            if ref in refs and ref not in in_use and (forced or is_remote or _is_merged(call, ref)):
                call.move_branch(ref, None)
            else:
                call.succeeds = False


def _is_merged(call: Call, ref: str) -> bool:
    refs = call.repo.refs
    into = refs.get(call.config.upstream(short_name(ref)) or "", call.tree.head)
    return call.history.contains(into, refs[ref])


def _rename(call: Call, names: list[Word], forced: bool, keep_old: bool) -> None:
    tree, refs = call.tree, call.repo.refs
    old = f"refs/heads/{names[0]}" if len(names) == 2 else tree.branch
    new = f"refs/heads/{names[-1]}"
    if old == new:
        return
    if old is None or (old not in refs and old != tree.branch):
        raise Refused
    if new in refs and (not forced or new in checked_out(call)):
        raise Refused
    call.move_branch(new, refs.get(old))
    if upstream := call.config.upstream(short_name(old)):
        call.repo.config.track(names[-1], upstream)
    if not keep_old:
        refs.pop(old, None)
        tree.branch = new if tree.branch == old else tree.branch


def _create(call: Call, names: list[Word], forced: bool) -> None:
    commit = call.commit(names[1] if len(names) == 2 else None)
    if not names[0].known and forced:
        for ref in set(_refs_named(call, names[0], "refs/heads/")) - checked_out(call):
            call.move_branch(ref, commit)
    ref = f"refs/heads/{names[0]}"
    if ref in call.repo.refs and (not forced or ref in checked_out(call)):
        raise Refused
    call.move_branch(ref, commit)


def tag(call: Call) -> None:
    valued = f"-m --message -F --file -u --local-user --format --sort --cleanup {FILTERS}"
    args = call.parse(valued, "-n", "--delete --force --list --annotate --verify")
    refs, names = call.repo.refs, args.operands
    if args.has("-d", "--delete"):
        for name in names:
            refs.pop(f"refs/tags/{name}", None)
    elif names and not args.has(*FILTERS.split(), "-l", "--list", "-n", "-v", "--verify"):
        if f"refs/tags/{names[0]}" in refs and not args.has("-f", "--force"):
            raise Refused
        refs[f"refs/tags/{names[0]}"] = call.commit(names[1] if names[1:] else None)


def update_ref(call: Call) -> None:
    args = call.parse("-m", flags="--stdin --no-deref --create-reflog")
    words = args.operands
    if args.has("--stdin"):
        _update_from_input(call)
    elif words and (args.has("-d") or len(words) > 1):
        _update(call, words[0], None if args.has("-d") else words[1])


def _update_from_input(call: Call) -> None:
    from git_guardrails.queries import file_text
    from hookkit.shell.model import Word, unknown

    text = file_text(call, Word("-"))
    if text is None:
        _update(call, unknown("its input"), None)
    for line in (text or "").splitlines():
        action, ref, target, *_ = map(Word, [*line.split(), "", "", ""])
        if action in ("update", "create", "delete"):
            _update(call, ref, None if action == "delete" else target)


def _update(call: Call, name: Word, target: Word | None) -> None:
    from git_guardrails.steps.reset import move_head_only
    from git_guardrails.steps.stash import drop_all

    tree = call.tree
    commit = call.commit(target) if target and target.strip("0") else None
    for ref in [tree.branch or ""] if name == "HEAD" else _refs_named(call, name, ""):
        if ref == "refs/stash" and commit is None:
            drop_all(call)
        elif ref == tree.branch and commit and tree.top:
            call.move_branch(ref, commit)
            move_head_only(tree, commit)
        elif ref.startswith("refs/"):
            call.move_branch(ref, commit)


def symbolic_ref(call: Call) -> None:
    words = call.parse("-m").operands
    if len(words) == 2 and words[0] == "HEAD":
        from git_guardrails.steps.reset import move_head_only

        call.tree.branch = None
        move_head_only(call.tree, call.repo.refs.get(words[1], ""))
        call.tree.branch = words[1]
    else:
        call.succeeds = None
