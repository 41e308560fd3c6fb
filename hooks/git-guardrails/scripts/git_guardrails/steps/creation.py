"""git init and git clone: a repository with no history of the user's in it yet."""

from __future__ import annotations

import os

from git_guardrails.call import Refused
from git_guardrails.state.config import GitConfig, short_name, tracking_ref
from git_guardrails.state.git import NoGit
from git_guardrails.state.paths import real
from git_guardrails.state.repository import Repository
from git_guardrails.state.status import untracked_entry
from git_guardrails.state.worktree import WorkTree

TYPE_CHECKING = False
if TYPE_CHECKING:
    from git_guardrails.call import Call
    from git_guardrails.state.git import Git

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
    if os.path.exists(f"{top}/.git") and not call.world.is_removed(top):
        raise Refused
    source = call.world.repository_at(call.cwd, url)
    branch = args.value("-b", "--branch") or short_name((source and source.branch) or "main")
    tree = _plan(call, top, branch, source.repo.git if source else None)
    repo = tree.repo
    if source:
        for ref in source.repo.branches():
            repo.refs[tracking_ref("origin", ref)] = source.repo.refs[ref]
    upstream = tracking_ref("origin", branch)
    tree.advance(repo.refs.get(upstream) or repo.history.plan_unknown(""))
    repo.config.set("remote.origin.url", (source.top or source.git_dir) if source else url)
    repo.config.track(branch, upstream)
    if source is None:
        repo.fetched, call.succeeds = True, None


def _plan(call: Call, top: str, branch: str, objects: Git | None = None) -> WorkTree:
    repo = Repository(objects or NoGit(), f"{top}/.git", GitConfig(), is_new=True)
    tree = call.world.planned[top] = WorkTree(repo, repo.git, top, "", "", f"refs/heads/{branch}")
    return tree
