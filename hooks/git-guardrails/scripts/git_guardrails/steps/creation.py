"""git init and git clone: a repository with no history of the user's in it yet."""

from __future__ import annotations

import os

from git_guardrails.state.config import GitConfig
from git_guardrails.state.git import NoGit
from git_guardrails.state.paths import real
from git_guardrails.state.repository import Repository
from git_guardrails.state.status import untracked_entry
from git_guardrails.state.worktree import WorkTree

TYPE_CHECKING = False
if TYPE_CHECKING:
    from git_guardrails.call import Call

_VALUED = (
    "-b --branch --initial-branch -o --origin --depth -c --config --reference --template "
    "--separate-git-dir -j --jobs --filter -u --upload-pack --shallow-since --object-format"
)


def init(call: Call) -> None:
    args = call.parse(_VALUED)
    top = real(call.cwd, *args.operands[:1])
    if call.is_placed and not os.path.exists(f"{top}/.git") and top not in call.world.planned:
        tree = _plan(call, top, args.value("-b", "--initial-branch") or "main")
        for name in os.listdir(top) if os.path.isdir(top) else ():
            path = name + "/" * os.path.isdir(f"{top}/{name}")
            tree.entries[path] = untracked_entry(top, path, ignored=False)


def clone(call: Call) -> None:
    args = call.parse(_VALUED)
    if not args.operands:
        return
    url = args.operands[0]
    name = url.rstrip("/").replace(":", "/").rpartition("/")[2]
    default = name[:-4] if name.endswith(".git") and not args.has("--bare", "--mirror") else name
    top = real(call.cwd, args.operands[1] if args.operands[1:] else default)
    call.succeeds = None
    if not os.path.exists(f"{top}/.git"):
        tree = _plan(call, top, args.value("-b", "--branch") or "main")
        tree.advance(tree.repo.history.plan_unknown(""))
        tree.repo.fetched = True
        tree.repo.config.set("remote.origin.url", url)


def _plan(call: Call, top: str, branch: str) -> WorkTree:
    repo = Repository(NoGit(), f"{top}/.git", GitConfig())
    repo.is_new = True
    tree = call.world.planned[top] = WorkTree(repo, repo.git, top, "", "", f"refs/heads/{branch}")
    return tree
