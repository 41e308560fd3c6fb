"""git fetch, pull, remote and config. Remote branches are taken to be where they were last seen."""

from __future__ import annotations

import os

from git_guardrails.call import Refused
from git_guardrails.state.config import tracking_ref
from git_guardrails.state.paths import real

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from git_guardrails.call import Call
    from hookkit.shell.arguments import Arguments

_VALUED = "--depth --deepen -j --jobs --upload-pack -o --server-option --refmap --filter"


def default_remote(call: Call) -> str:
    return call.config.get(f"branch.{call.tree.branch_name}.remote", "origin")


def fetch(call: Call) -> None:
    args = call.parse(_VALUED, flags="--force --dry-run --all --update-head-ok")
    if not args.has("--dry-run"):
        _fetch(call, args)


def _fetch(call: Call, args: Arguments) -> list[str]:
    """The commits of the branches that were asked for."""
    remote = args.operands[0] if args.operands else default_remote(call)
    by_default = call.config.enabled(f"remote.{remote}.prune", call.config.enabled("fetch.prune"))
    prunes = args.has("-p", "--prune") or (by_default and not args.has("--no-prune"))
    _contact(
        call,
        call.config.remotes() if args.has("--all") else [remote],
        prunes and not args.operands[1:],
    )
    fetched = []
    for refspec in args.operands[1:]:
        source, _, target = refspec.lstrip("+").partition(":")
        ref = call.repo.full_name(source) if remote == "." else tracking_ref(remote, source)
        commit = call.repo.refs.get(ref or "") or call.history.plan_unknown(call.tree.head)
        fetched.append(commit)
        if target and "*" not in target:
            _store(call, args, target, commit, refspec[0] == "+" or args.has("-f", "--force"))
    if fetched:
        call.tree.marks["FETCH_HEAD"] = fetched[0]
    elif upstream := call.upstream():
        call.tree.marks["FETCH_HEAD"] = upstream
    return fetched


def _contact(call: Call, remotes: Sequence[str], prunes: bool) -> None:
    """Only a remote on this machine shows which of its branches are gone."""
    repo = call.repo
    repo.fetched = True
    for name in remotes:
        url = call.config.get(f"remote.{name}.url", name)
        if not os.path.isdir(real(call.tree.top, url)):
            call.succeeds, repo.has_stale_upstreams = None, True
        elif prunes and (source := call.world.repository_at(call.tree.top, url)):
            live = {tracking_ref(name, ref) for ref in source.repo.branches()}
            for ref in repo.remote_branches(name).keys() - live:
                del repo.refs[ref]
                repo.has_stale_upstreams = True


def _store(call: Call, args: Arguments, target: str, commit: str, forced: bool) -> None:
    from git_guardrails.steps.worktrees import checked_out

    ref = target if target.startswith("refs/") else f"refs/heads/{target}"
    if ref in checked_out(call) and not args.has("-u", "--update-head-ok"):
        raise Refused
    old = call.repo.refs.get(ref)
    if forced or not old or call.history.contains(commit, old):
        call.move_branch(ref, commit)


def pull(call: Call) -> None:
    from git_guardrails.steps import merges

    args = call.parse(f"{_VALUED} -s --strategy -X --strategy-option", "--rebase", merges.FLAGS)
    if args.has("--dry-run"):
        return
    theirs = next(iter(_fetch(call, args)), None) or call.upstream()
    if theirs is None:
        raise Refused
    by_default = call.config.enabled("pull.rebase") and not args.has("--no-rebase")
    if args.value("--rebase") != "false" and (args.has("-r", "--rebase") or by_default):
        merges.rebase_onto(call, args, theirs)
        return
    history, head = call.history, call.tree.head
    if not (history.contains(theirs, head) or history.contains(head, theirs)):
        call.succeeds = None  # Newer versions of git want to be told how to reconcile the two.
    merges.merge_in(call, args, theirs)


def remote(call: Call) -> None:
    args = call.parse("-t -m")
    words, config = args.operands, call.repo.config
    if len(words) == 3 and words[0] in ("add", "set-url"):
        config.set(f"remote.{words[1]}.url", words[2])
    elif len(words) == 3 and words[0] == "rename":
        config.set(f"remote.{words[2]}.url", config.get(f"remote.{words[1]}.url"))
    elif len(words) == 2 and words[0] in ("remove", "rm"):
        config.set(f"remote.{words[1]}.url")
        for ref in call.repo.remote_branches(words[1]):
            del call.repo.refs[ref]
    elif words[:1] in (["update"], ["prune"]) and not args.has("-n", "--dry-run"):
        prunes = words[0] == "prune" or args.has("-p", "--prune")
        _contact(call, words[1:] or config.remotes(), prunes)
    else:
        call.succeeds = None


def config(call: Call) -> None:
    args = call.parse("-f --file --type --default")
    words = args.operands
    is_unset = args.has("--unset", "--unset-all") or words[:1] == ["unset"]
    words = words[1:] if words[:1] in (["set"], ["unset"]) else words
    is_query = any(name.startswith("--get") for name, _ in args.options) or words[:1] == ["get"]
    if is_query or args.has("-f", "--file") or len(words) != (1 if is_unset else 2):
        call.succeeds = None
    else:
        earlier = call.repo.config.every(words[0]) if args.has("--add") else []
        call.repo.config.set(words[0], *earlier, *words[1:])
