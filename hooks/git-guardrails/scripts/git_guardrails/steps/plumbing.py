"""git read-tree, checkout-index and apply."""

from __future__ import annotations

from git_guardrails.steps.switching import force_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from git_guardrails.call import Call


def read_tree(call: Call) -> None:
    from git_guardrails.steps.checkout import copy_from_commit

    args = call.parse("--prefix --index-output", flags="--reset --dry-run --empty")
    if args.has("-n", "--dry-run", "-m", "--prefix", "--index-output"):
        return
    if "GIT_INDEX_FILE" in call.command.env and not args.has("-u"):
        return
    source = call.commit(args.operands[-1]) if args.operands else ""
    updates_files = args.has("-u") and args.has("--reset")
    if updates_files:
        force_files(call.tree, call.tree.head)
        call.discard_in_submodules(args)
    everything = call.pathspec([])
    copy_from_commit(call, everything, source, staged=True, worktree=updates_files, overlay=False)


def checkout_index(call: Call) -> None:
    args = call.parse("--prefix --stage", flags="--force --all --temp --stdin")
    if not args.has("-f", "--force") or args.has("--temp") or args.value("--prefix"):
        return
    words = args.operands
    if args.has("--stdin"):
        args.options.append(("--pathspec-from-file", call.args[0].derive("-")))
        words = call.paths(args, [])
    if words or args.has("-a", "--all"):
        spec = call.pathspec(words, default=call.prefix)
        for path, entry in call.tree.where("unstaged").items():
            if path in spec and not entry.stages:
                call.tree.write(path, entry.index)


def apply(call: Call) -> None:
    """Only `git diff | git apply -R` is followed: it is `git restore` by another name."""
    from git_guardrails.queries import diffed_by

    args = call.parse("-p --directory", flags="--reverse --check --cached --stat")
    call.succeeds = None
    if not args.has("-R", "--reverse") or args.has("--check", "--cached", "--stat"):
        return
    for feeder in call.command.feeders:
        for path, edits in diffed_by(call.world, feeder).items():
            entry = call.tree.entry(path)
            call.tree.write(path, (entry.work or frozenset()) - edits)
