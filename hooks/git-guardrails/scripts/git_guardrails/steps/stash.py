"""git stash."""

from __future__ import annotations

from git_guardrails.call import Refused
from git_guardrails.state.content import UNCHANGED, edits_in
from git_guardrails.state.repository import Stash
from git_guardrails.state.revisions import stash_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from git_guardrails.call import Call
    from git_guardrails.state.content import Changes
    from git_guardrails.state.worktree import WorkTree
    from hookkit.shell import Word
    from hookkit.shell.arguments import Arguments

_FLAGS = "--include-untracked --all --keep-index --no-keep-index --staged --patch --index --quiet"


def stash(call: Call) -> None:
    args = call.parse("-m --message --pathspec-from-file", flags=_FLAGS)
    is_named = bool(call.args) and not call.args[0].startswith("-")
    action, words = (args.operands[0], args.operands[1:]) if is_named else ("push", args.operands)
    if action in ("push", "save"):
        if words and not is_named and args.separator is None:
            raise Refused
        _push(call, args, call.paths(args, words) if action == "push" else [])
    elif action == "clear":
        if words:
            raise Refused
        drop_all(call)
    elif action == "drop":
        _drop(call, words)
    elif action in ("apply", "pop", "branch"):
        _take(call, args, action, words)
    elif action == "store" and words:
        stored = Stash(call.commit(words[0]), args.value("-m", "--message") or "")
        stored.read(call.history)
        call.repo.stashes.insert(0, stored)


def plan_stash(tree: WorkTree, files: list[Changes]) -> str:
    history = tree.repo.history
    commit = history.plan(tree.head, files[1], [tree.head])
    history.planned[commit].edits = edits_in(*files)
    return commit


def tracked_changes(tree: WorkTree) -> list[Changes]:
    staged = {path: entry.index for path, entry in tree.where("staged").items()}
    return [staged, {path: entry.work for path, entry in tree.where("changed").items()}]


def _push(call: Call, args: Arguments, words: list[Word]) -> None:
    tree, spec = call.tree, call.pathspec(words, saving=True)
    if not tree.head or tree.where("blocks_stash") or args.has("-p", "--patch"):
        raise Refused
    untracked = _untracked(call, args)
    if words and not args.has("-u", "--include-untracked", "-a", "--all"):
        from git_guardrails.steps.checkout import require_matches

        require_matches(call, spec, [])
    index, work = tracked_changes(tree)
    only_staged = args.has("-S", "--staged")
    files = [
        {path: content for path, content in changes.items() if path in spec}
        for changes in (index, index if only_staged else work, untracked)
    ]
    if not any(files):
        return
    for path in files[1]:
        entry = tree.entries[path]
        if only_staged and entry.work != entry.index:
            tree.put(path, entry.head, entry.work and entry.work - (entry.index or UNCHANGED))
        elif args.has("-k", "--keep-index"):
            tree.write(path, entry.index)
        else:
            tree.revert(path)
    for path in files[2]:
        tree.write(path, None)
    subject = args.value("-m", "--message") or "made by this command"
    call.repo.stashes.insert(0, Stash(plan_stash(tree, files), subject, files))


def _untracked(call: Call, args: Arguments) -> Changes:
    tree = call.tree
    if args.has("-a", "--all"):
        from git_guardrails.ignored import is_disposable, list_ignored_folders

        list_ignored_folders(tree)
        entries = tree.where("untracked")
        for path, entry in tree.where("ignored").items():
            for edit in entry.edits:
                edit.is_work &= not is_disposable(tree, path, call.world.settings.disposable_files)
    else:
        entries = tree.new_files() if args.has("-u", "--include-untracked") else {}
    return {
        path: entry.work
        for path, entry in entries.items()
        if not entry.in_head and not tree.is_repository(path)
    }


def _number(call: Call, words: list[Word]) -> int:
    name = words[0] if words else "0"
    number = int(name) if name.isdecimal() else stash_number(name)
    if number is None or number >= len(call.repo.stashes) or len(words) > 1:
        raise Refused
    return number


def drop_all(call: Call) -> None:
    stashes = call.repo.stashes
    call.world.dropped_stashes += [(call.tree, *numbered) for numbered in enumerate(stashes)]
    stashes.clear()


def drop_one(call: Call, number: int) -> None:
    if number < len(call.repo.stashes):
        call.world.dropped_stashes.append((call.tree, number, call.repo.stashes.pop(number)))


def _drop(call: Call, words: list[Word]) -> None:
    if words and not words[0].known:
        call.doubt(words[0])
        drop_all(call)
    elif call.command.repeats:
        drop_all(call)
    else:
        drop_one(call, _number(call, words))


def _take(call: Call, args: Arguments, action: str, words: list[Word]) -> None:
    tree = call.tree
    branch = words.pop(0) if action == "branch" and words else None
    if words and not words[0].known:
        call.doubt(words[0])
        words = []
    number = _number(call, words)
    entry = call.repo.stashes[number]
    index, work, untracked = entry.read(call.history)
    if branch:
        from git_guardrails.steps.switching import update_files

        base = call.history.parent(entry.commit) or tree.head
        update_files(tree, base)
        tree.branch = f"refs/heads/{branch}"
        tree.advance(base)
    _apply(tree, index if branch or args.has("--index") else {}, {**work, **untracked}, untracked)
    if action != "apply":
        del call.repo.stashes[number]


def _apply(tree: WorkTree, index: Changes, work: Changes, untracked: Changes) -> None:
    before = {path: tree.entry(path) for path in work}
    if any(entry.unstaged or entry.untracked for entry in before.values()):
        raise Refused
    for path, content in work.items():
        entry = before[path]
        merged = None if content is None else content | (entry.work or UNCHANGED)
        is_new = not entry.tracked and path not in untracked
        tree.put(path, index.get(path, merged if is_new else entry.index), merged)
