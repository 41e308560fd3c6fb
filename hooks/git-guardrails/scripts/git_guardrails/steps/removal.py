"""git rm and git mv."""

from __future__ import annotations

import os
import posixpath

from git_guardrails.call import Refused
from git_guardrails.state.paths import inside
from git_guardrails.steps.checkout import require_matches
from git_guardrails.steps.submodules import submodules_of
from git_guardrails.steps.worktrees import remove_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from git_guardrails.call import Call
    from git_guardrails.state.content import Entry


def rm(call: Call) -> None:
    args = call.parse("--pathspec-from-file", flags="--force --cached --dry-run --ignore-unmatch")
    words = call.paths(args, args.operands)
    if args.has("-n", "--dry-run") or not words:
        return
    tree, spec = call.tree, call.pathspec(words)
    forced, cached = args.has("-f", "--force"), args.has("--cached")
    if not args.has("--ignore-unmatch"):
        require_matches(call, spec, [])
    selected = {path: tree.entry(path) for path in tree.index_files(spec.roots) if path in spec}
    folders = [pattern.path for pattern in spec.included if pattern.is_plain]
    if not args.has("-r") and any(inside(p, f) and p != f for f in folders for p in selected):
        raise Refused
    modules = [] if cached else submodules_of(call.world, tree, spec)
    if not forced and (
        any(_is_unsafe(entry, cached) for entry in selected.values())
        or any(module.has_changes for module in modules)
    ):
        raise Refused
    for path, entry in selected.items():
        in_head = entry.in_head or path not in tree.entries  # A submodule is no file on disk.
        tree.put(path, None, entry.work if cached else None, in_head)
        if cached:
            tree.entry(path).ignored = tree.is_ignored(path)
    for module in modules:
        remove_files(call.world, module)


def _is_unsafe(entry: Entry, cached: bool) -> bool:
    if entry.stages or entry.work is None:
        return False
    return entry.staged and entry.unstaged if cached else entry.changed


def mv(call: Call) -> None:
    args = call.parse(flags="--force --dry-run")
    if args.has("-n", "--dry-run") or len(args.operands) < 2:
        return
    if not all(word.known for word in args.operands):
        call.succeeds = None
        return
    tree = call.tree
    *sources, target = (pattern.path for pattern in call.pathspec(args.operands).included)
    into_folder = call.world.has_folder(f"{tree.top}/{target}")
    for source in sources:
        new = posixpath.join(target, posixpath.basename(source)) if into_folder else target
        if os.path.isdir(f"{tree.top}/{source}"):
            for path in [
                p for p in {*tree.index_files([source]), *tree.entries} if inside(p, source)
            ]:
                _move(call, path, new + path[len(source) :])
            continue
        is_taken = tree.entry(new).work is not None and not args.has("-f", "--force")
        if is_taken or tree.entry(source).index is None or tree.entry(source).work is None:
            raise Refused
        _move(call, source, new)


def _move(call: Call, old: str, new: str) -> None:
    entry = call.tree.entry(old)
    call.tree.put(old, None, None)
    call.tree.put(new, entry.index, entry.work)
