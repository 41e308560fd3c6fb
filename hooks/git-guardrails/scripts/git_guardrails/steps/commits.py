"""git add and git commit."""

from __future__ import annotations

import os

from git_guardrails.call import Refused
from git_guardrails.state.config import short_name
from git_guardrails.state.content import PROMISED, UNCHANGED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from git_guardrails.call import Call
    from git_guardrails.state.content import Changes
    from hookkit.shell.arguments import Arguments

_COMMIT_VALUED = (
    "-m --message -F --file -C --reuse-message -c --reedit-message --fixup --squash --author "
    "--date -t --template --cleanup --trailer --pathspec-from-file"
)
_MESSAGE_OPTIONS = ("-m", "--message", "-F", "--file", "-C", "--fixup", "--amend", "--no-edit")
_COMMIT_FLAGS = "--all --amend --allow-empty --allow-empty-message --dry-run --include --only"


def add(call: Call) -> None:
    flags = "--all --update --force --dry-run --patch --intent-to-add"
    args = call.parse("--chmod --pathspec-from-file", flags=flags)
    words = call.paths(args, args.operands)
    only_tracked, forced = args.has("-u", "--update"), args.has("-f", "--force")
    if args.has("-n", "--dry-run", "-p", "--patch", "-i", "--interactive"):
        return
    if not (words or only_tracked or args.has("-A", "--all")):
        return
    tree, spec = call.tree, call.pathspec(words, saving=True)
    if not call.world.doubt and not call.repo.is_new:
        from git_guardrails.steps.checkout import require_matches

        require_matches(call, spec, [path.rstrip("/") for path in tree.where("untracked")])
    for path, entry in list(tree.entries.items()):
        if path not in spec or (entry.work == entry.index and not entry.stages):
            continue
        if entry.untracked and (only_tracked or tree.is_repository(path)):
            continue
        if entry.ignored and not forced:
            if any(pattern.path == path.rstrip("/") for pattern in spec.included):
                call.succeeds = False
        elif not args.has("-N", "--intent-to-add"):
            tree.put(path, entry.work, entry.work)
        elif entry.untracked:
            tree.put(path, PROMISED, entry.work)


stage = add


def commit(call: Call) -> None:
    args = call.parse(_COMMIT_VALUED, "-S --gpg-sign -u --untracked-files", _COMMIT_FLAGS)
    if args.has("--dry-run", "--short", "--porcelain", "-p", "--patch", "--interactive"):
        call.succeeds = None
        return
    tree = call.tree
    _guard_protected_branch(call)
    changes = _changes(call, args)
    may_be_empty = args.has("--amend", "--allow-empty") or tree.operation == "merge"
    if not changes and not may_be_empty:
        call.succeeds = None if tree.has_submodules else False
        return
    if not args.has(*_MESSAGE_OPTIONS) and not tree.operation:
        call.may_fail()  # With no editor to write a message in, git gives up.
    if not args.has("-n", "--no-verify") and _has_commit_hook(call):
        call.may_fail()
    record(call, changes, amend=args.has("--amend"))


def _has_commit_hook(call: Call) -> bool:
    named = os.path.expanduser(call.config.get("core.hooksPath", f"{call.repo.folder}/hooks"))
    folder = os.path.join(call.tree.top, named)
    return any(os.access(f"{folder}/{name}", os.X_OK) for name in ("pre-commit", "commit-msg"))


def _changes(call: Call, args: Arguments) -> Changes:
    tree = call.tree
    words = call.paths(args, args.operands)
    changes: Changes = {}
    if not words or args.has("-i", "--include"):
        changes = {path: entry.index for path, entry in tree.where("staged").items()}
    taken = {}
    if words or args.has("-a", "--all"):
        spec = call.pathspec(words, saving=True)
        taken = {
            path: entry.work
            for path, entry in tree.where("changed").items()
            if path in spec and (words or entry.index is not None)
        }
        if words:
            from git_guardrails.steps.checkout import require_matches

            require_matches(call, spec, [])
    if any(path not in taken for path in tree.where("stages")):
        raise Refused
    return {path: held for path, held in {**changes, **taken}.items() if held != PROMISED}


def record(call: Call, changes: Changes, *, amend: bool = False) -> None:
    """Commit these changes on HEAD."""
    tree, history = call.tree, call.history
    parents = [history.parent(tree.head) or ""] if amend else [tree.head]
    if tree.operation == "merge":
        from git_guardrails.state.revisions import resolve

        parents.append(resolve(tree, "MERGE_HEAD") or "")
    for path, content in changes.items():
        entry = tree.entry(path)
        index = None if content is None else UNCHANGED
        work = None if entry.work is None else entry.work - (content or UNCHANGED)
        tree.put(path, index, work, in_head=content is not None)
    tree.advance(history.plan(tree.head, changes, parents, [tree.head] if amend else []))
    if tree.operation not in ("rebase", "am"):
        tree.operation = None


def _guard_protected_branch(call: Call) -> None:
    settings, tree = call.world.settings, call.tree
    if not settings.block_commit_on_protected or not tree.head or tree.operation:
        return
    if tree.branch and settings.protects(tree.branch) and not call.repo.is_new:
        name = call.unused_branch("work")
        call.stop(
            f"commit on {short_name(tree.branch)}, which this project protects",
            f"{call.git('switch', '-c', name)} && {call.git('commit', *call.args)}",
            "Commit on a branch of your own",
        )
