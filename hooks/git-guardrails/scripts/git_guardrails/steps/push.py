"""git push."""

from __future__ import annotations

from git_guardrails.losses import count
from git_guardrails.state.config import short_name, tracking_ref
from git_guardrails.state.revisions import resolve
from git_guardrails.state.worktree import UNKNOWN_BRANCH
from git_guardrails.steps.refspecs import Remote, updates
from hookkit.text import one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from git_guardrails.call import Call
    from git_guardrails.steps.refspecs import Update
    from hookkit.shell.arguments import Arguments

_FLAGS = (
    "--force --force-if-includes --delete --dry-run --mirror --prune --all --branches --tags "
    "--follow-tags --set-upstream --atomic --porcelain --progress"
)


def push(call: Call) -> None:
    valued = "-o --push-option --repo --receive-pack --exec --recurse-submodules"
    args = call.parse(valued, "--force-with-lease --signed", _FLAGS)
    if args.has("-n", "--dry-run"):
        call.succeeds = None
        return
    remote = Remote(call, args)
    if not remote.is_exact:
        call.may_fail()
    for update in updates(call, args, remote):
        forced = update.forced or args.has("-f", "--force")
        if update.commit is None:
            _delete(call, remote, update)
        elif (
            forced or _is_forward(call, remote, update) or _lease_holds(call, args, remote, update)
        ):
            _judge_force(call, remote, update, forced)
            _record(call, remote, update)
            if args.has("-u", "--set-upstream"):
                name = call.tree.branch_name if update.source == "HEAD" else ""
                call.repo.config.track(name or update.source, tracking_ref(remote.name, update.ref))
        else:
            call.succeeds = False if remote.is_exact else None


def _is_forward(call: Call, remote: Remote, update: Update) -> bool:
    old = remote.refs.get(update.ref)
    if old is None:
        return update.ref != UNKNOWN_BRANCH
    return old == remote.seen.get(update.ref) and call.history.contains(update.commit or "", old)


def _lease_holds(call: Call, args: Arguments, remote: Remote, update: Update) -> bool:
    leases = [value or "" for name, value in args.options if name == "--force-with-lease"]
    for lease in reversed(leases):
        name, is_explicit, expected = lease.partition(":")
        is_known = getattr(lease, "known", True)
        if name in ("", update.ref, short_name(update.ref)) or not is_known:
            if update.ref == UNKNOWN_BRANCH or not is_known:
                return True
            wanted = resolve(call.tree, expected) if is_explicit else remote.seen.get(update.ref)
            if remote.is_exact and wanted != remote.refs.get(update.ref):
                return False
            return bool(is_explicit) or _was_integrated(call, args, update, wanted)
    return False


def _was_integrated(call: Call, args: Arguments, update: Update, remote_tip: str | None) -> bool:
    """--force-if-includes: the remote's tip must once have been in the branch of that name."""
    is_checked = args.has("--force-if-includes") or call.config.enabled("push.useForceIfIncludes")
    if not is_checked or args.has("--no-force-if-includes") or not remote_tip:
        return True
    reflog = (call.tree.git.answer("rev-list", "-g", update.ref, "--") or "").split()
    return not call.history.only_in(remote_tip, [*reflog, update.commit or ""])


def _protected_name(call: Call, remote: Remote, update: Update) -> str | None:
    if update.ref == UNKNOWN_BRANCH:
        call.world.doubt = "the name of the branch is not known"
        at_stake = not remote.is_exact or any(map(call.world.settings.protects, remote.refs))
        return "a protected branch" if at_stake else None
    if not call.world.settings.protects(update.ref):
        return None
    return f"the protected branch {one_line(short_name(update.ref), 100)}"


def _delete(call: Call, remote: Remote, update: Update) -> None:
    is_absent = remote.is_exact and update.ref not in (*remote.refs, UNKNOWN_BRANCH)
    if not is_absent and (name := _protected_name(call, remote, update)):
        call.stop(
            f"delete {name} on {one_line(remote.name, 100)}",
            call.git("ls-remote", "--heads", remote.name),
            "Only the user may do that. Name each other branch that you mean; this lists them",
        )
    _record(call, remote, update)


def _judge_force(call: Call, remote: Remote, update: Update, forced: bool) -> None:
    # Without a lease, our record of a remote that we cannot read may be out of date.
    if _is_forward(call, remote, update) and (remote.is_exact or not forced):
        return
    target = f"{update.source}:{short_name(update.ref)}"
    if name := _protected_name(call, remote, update):
        what = f"force-push over {name} on {one_line(remote.name, 100)}"
        if _is_forward(call, remote, update):
            call.stop(what, call.git("push", remote.name, target), "It needs no force")
            return
        stem = "work" if update.ref == UNKNOWN_BRANCH else short_name(update.ref).replace("/", "-")
        branch = call.unused_branch(f"for-{stem}")
        call.stop(
            what + _overwritten(call, remote, update),
            call.git("push", remote.name, f"{update.source}:refs/heads/{branch}"),
            "Rebase on the remote branch and push without force, or offer your commits for review",
        )
    elif forced and not call.world.settings.allow_bare_force:
        call.stop(
            "force-push without a lease, which this project forbids",
            call.git("push", "--force-with-lease", remote.name, target),
            "Use a lease",
        )


def _overwritten(call: Call, remote: Remote, update: Update) -> str:
    old = remote.seen.get(update.ref)
    gone = call.history.only_in(old, [update.commit or ""], replaced=False) if old else []
    return f", removing {count(len(gone), 'commit')} from it" if gone else ""


def _record(call: Call, remote: Remote, update: Update) -> None:
    if not update.ref.startswith("refs/heads/"):
        return
    tracking = tracking_ref(remote.name, update.ref)
    if remote.refs is call.repo.refs:
        call.move_branch(update.ref, update.commit)
    elif update.commit is None:
        call.repo.refs.pop(tracking, None)
        remote.refs.pop(update.ref, None)
    else:
        call.repo.refs[tracking] = remote.refs[update.ref] = update.commit
