"""git status, diff and ls-files, answered from the model: git would run filters to answer them."""

from __future__ import annotations

import posixpath

from git_guardrails.state.content import UNCHANGED
from git_guardrails.state.revisions import resolve, stash_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from git_guardrails.call import Call
    from git_guardrails.state.content import Content, Edit, Entry
    from hookkit.shell.arguments import Arguments

_SUMMARIES = ("--name-only", "--name-status", "--stat", "--shortstat", "--numstat", "--quiet")


def _lines(args: Arguments, lines: Iterable[str]) -> str:
    end = "\0" if args.has("-z") else "\n"
    return "".join(line + end for line in lines)


def _letter(before: Content, after: Content) -> str:
    if before == after:
        return " "
    return "A" if before is None else "D" if after is None else "M"


def _state(entry: Entry) -> str:
    if entry.stages:
        return "UU"
    if not entry.tracked:
        return "??"
    unstaged = " " if entry.index is None else _letter(entry.index, entry.work)
    return _letter(entry.head, entry.index) + unstaged


def status(call: Call) -> str | None:
    args = call.parse(optional="-u --untracked-files --porcelain")
    is_short = args.has("-s", "--short", "--porcelain", "-z") and not args.value("--porcelain")
    if not is_short or not args.has_only("-s --short --porcelain -z -u --untracked-files"):
        return None
    tree, spec = call.tree, call.pathspec(args.operands)
    hidden = args.value("-u", "--untracked-files") == "no"
    shown = [*sorted(tree.where("changed")), *sorted({} if hidden else tree.new_files())]
    if tree.has_submodules and not shown:
        return None
    start = "." if args.has("--porcelain", "-z") else call.prefix or "."
    paths = [path for path in shown if path in spec]
    return _lines(args, (f"{_state(tree.entries[p])} {posixpath.relpath(p, start)}" for p in paths))


def differing(call: Call) -> dict[str, tuple[Content, Content]] | None:
    """Both sides of each path that a `git diff` covers."""
    args, tree = call.parse("--diff-filter"), call.tree
    words, cached = args.operands, args.has("--cached", "--staged")
    if args.has("--no-index") or any(".." in word.replace("../", "") for word in words):
        return None
    before_paths = words[: args.separator]
    commits = [commit for word in before_paths if (commit := resolve(tree, word))]
    if commits not in ([], [tree.head]):
        return None
    spec = call.pathspec(words[len(commits) :])
    sides = {
        path: (
            entry.head if commits or cached else entry.index,
            entry.index if cached else entry.work,
        )
        for path, entry in tree.where("changed" if commits or cached else "unstaged").items()
        if path in spec
    }
    return {path: pair for path, pair in sorted(sides.items()) if pair[0] != pair[1]}


def diff(call: Call) -> str | None:
    args = call.parse("--diff-filter")
    known = "--name-only --name-status --cached --staged --diff-filter -z --relative --no-renames"
    lists_names = args.has("--name-only", "--name-status") and args.has_only(known)
    sides = differing(call) if lists_names else None
    if sides is None:
        return None
    wanted, lines = args.value("--diff-filter") or "", []
    start = f"{call.prefix}/" if args.has("--relative") and call.prefix else ""
    separator = "\0" if args.has("-z") else "\t"
    for path, pair in sides.items():
        letter = "U" if call.tree.entries[path].stages else _letter(*pair)
        is_wanted = letter in wanted or (wanted == wanted.lower() and letter.lower() not in wanted)
        if is_wanted and path.startswith(start):
            lines.append((letter + separator) * args.has("--name-status") + path[len(start) :])
    return _lines(args, lines)


def in_patch(call: Call) -> dict[str, frozenset[Edit]]:
    if any(word in _SUMMARIES for word in call.args):
        return {}
    if call.name == "stash" and call.args[:1] == ["show"] and {"-p", "--patch"} & set(call.args):
        number = next((n for n in map(stash_number, call.args) if n is not None), 0)
        stashes = call.repo.stashes[number : number + 1]
        return {p: c or UNCHANGED for s in stashes for p, c in s.read(call.history)[1].items()}
    if call.name == "show" and len(call.args) == 1 and call.args[0].startswith(":"):
        return {call.args[0][1:]: call.tree.entry(call.args[0][1:]).index or UNCHANGED}
    sides = differing(call) if call.name == "diff" else None
    return {p: (new or UNCHANGED) - (old or UNCHANGED) for p, (old, new) in (sides or {}).items()}


def ls_files(call: Call) -> str | None:
    args, tree = call.parse(), call.tree
    if not args.has_only("-m --modified -d --deleted -o --others --exclude-standard -z"):
        return None
    spec = call.pathspec(args.operands, default=call.prefix)
    paths: set[str] = set()
    if args.has("-o", "--others"):
        paths.update(
            tree.new_files() if args.has("--exclude-standard") else tree.where("untracked")
        )
    if args.has("-m", "--modified"):
        paths.update(tree.where("unstaged"))
    if args.has("-d", "--deleted"):
        paths.update(path for path, entry in tree.where("unstaged").items() if entry.work is None)
    if args.has_only("-z --exclude-standard"):
        paths = tree.index_files(spec.roots)
    return _lines(
        args, (posixpath.relpath(p, call.prefix or ".") for p in sorted(paths) if p in spec)
    )
