"""Works out which remote refs a `git push` updates, from its arguments and the config."""

from __future__ import annotations

from git_guardrails.call import Refused
from git_guardrails.state.config import short_name
from git_guardrails.state.revisions import ref_of, resolve
from git_guardrails.state.worktree import UNKNOWN_BRANCH
from git_guardrails.steps.remotes import default_remote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from git_guardrails.call import Call
    from hookkit.shell import Word
    from hookkit.shell.arguments import Arguments


class Update:
    """source: as the user can name it. commit: None to delete the ref."""

    def __init__(self, source: str, commit: str | None, ref: str, forced: bool) -> None:
        self.source = source
        self.commit = commit
        self.ref = ref
        self.forced = forced


class Remote:
    """refs: its branches. is_exact: they were read from it, not from our record of it."""

    def __init__(self, call: Call, args: Arguments) -> None:
        config, branch = call.config, call.tree.branch_name
        named = args.operands[0] if args.operands else args.value("--repo")
        self.name = (
            named
            or config.get(f"branch.{branch}.pushRemote")
            or config.get("remote.pushDefault")
            or default_remote(call)
        )
        url = config.get(f"remote.{self.name}.pushurl") or config.get(f"remote.{self.name}.url")
        is_url = ":" in self.name or (named is not None and not named.known)
        local = call.world.repository_at(call.tree.top or call.cwd, url or self.name)
        repo = local.repo if local else None
        if not (url or repo or is_url or call.repo.is_new):
            raise Refused
        self.is_exact = repo is not None
        prefix = f"refs/remotes/{self.name}/"
        self.seen = {
            "refs/heads/" + ref[len(prefix) :]: commit
            for ref, commit in call.repo.remote_branches(self.name).items()
        }
        self.refs = repo.refs if repo else dict(self.seen)


def updates(call: Call, args: Arguments, remote: Remote) -> list[Update]:
    words = args.operands[1:]
    if args.has("-d", "--delete"):
        return [Update("", None, _remote_ref(remote, word, ""), False) for word in words]
    is_mirror = args.has("--mirror") or call.config.enabled(f"remote.{remote.name}.mirror")
    if is_mirror or args.has("--all", "--branches"):
        if words:
            raise Refused
        everything = "+refs/heads/*" if is_mirror else "refs/heads/*"
        return _expand(call, remote, everything, is_mirror or args.has("--prune"))
    if words[:1] == ["tag"]:
        words = words[2:]
    elif not words and not args.has("--tags"):
        configured = call.config.every(f"remote.{remote.name}.push") or _default(call, remote)
        return [u for spec in configured for u in _expand(call, remote, spec, args.has("--prune"))]
    found = []
    for word in words:
        if word.known:
            found += _expand(call, remote, _mapped(call, remote, word), args.has("--prune"))
        else:
            found.append(_unknown(call, remote, word))
    return found


def _default(call: Call, remote: Remote) -> list[str]:
    mode, branch = call.config.get("push.default", "simple"), call.tree.branch
    if mode == "matching":
        return [":"]
    if mode == "nothing" or branch is None:
        raise Refused
    name = short_name(branch)
    merge = call.config.get(f"branch.{name}.merge")
    is_triangular = remote.name != default_remote(call)
    if mode == "current" or branch == UNKNOWN_BRANCH or (mode == "simple" and is_triangular):
        return [f"{branch}:{branch}"]
    if not merge and (call.config.enabled("push.autoSetupRemote") or call.repo.is_new):
        merge = branch
    if not merge or is_triangular or (mode == "simple" and merge != branch):
        raise Refused
    return [f"{branch}:{merge}"]


def _mapped(call: Call, remote: Remote, refspec: str) -> str:
    """A branch that is named alone goes where the config sends it."""
    ref = call.repo.full_name(refspec) if ":" not in refspec else None
    if ref is None:
        return refspec
    for rule in call.config.every(f"remote.{remote.name}.push"):
        source, _, target = rule.lstrip("+").partition(":")
        if target and (middle := _middle(source, ref)) is not None:
            return f"{'+' * rule.startswith('+')}{ref}:{target.replace('*', middle)}"
    merge = call.config.get(f"branch.{short_name(ref)}.merge")
    if merge and call.config.get("push.default") in ("upstream", "tracking"):
        return f"{ref}:{merge}"
    return refspec


def _middle(pattern: str, ref: str) -> str | None:
    """What the `*` of a refspec stands for in this ref."""
    start, star, end = pattern.partition("*")
    if not star:
        return "" if pattern == ref else None
    fits = ref.startswith(start) and ref[len(start) :].endswith(end)
    return ref[len(start) : len(ref) - len(end)] if fits else None


def _expand(call: Call, remote: Remote, refspec: str, prune: bool) -> list[Update]:
    forced, refs = refspec.startswith("+"), call.repo.refs
    source, colon, target = refspec[forced:].partition(":")
    if colon and not source and not target:
        shared = [ref for ref in call.repo.branches() if ref in remote.refs]
        return [Update(short_name(ref), refs[ref], ref, forced) for ref in shared]
    if "*" in source:
        return _expand_pattern(call, remote, source, target or source, forced, prune)
    if not source:
        return [Update("", None, _remote_ref(remote, target, ""), forced)]
    ref = ref_of(call.tree, source) or ""
    commit = call.tree.head if ref == UNKNOWN_BRANCH else resolve(call.tree, source)
    if commit is None and call.repo.is_new:
        commit, ref = call.tree.head, f"refs/heads/{source}"
    if commit is None or not (target or ref):
        raise Refused
    name = short_name(source) if source.startswith("refs/heads/") else source
    return [Update(name, commit, _remote_ref(remote, target or ref, ref), forced)]


def _expand_pattern(
    call: Call, remote: Remote, source: str, target: str, forced: bool, prune: bool
) -> list[Update]:
    found = {
        target.replace("*", middle): (short_name(ref), commit)
        for ref, commit in call.repo.refs.items()
        if (middle := _middle(source, ref)) is not None
    }
    pruned = [ref for ref in remote.refs if ref not in found and _middle(target, ref) is not None]
    return [Update(*found[ref], ref, forced) for ref in found] + [
        Update("", None, ref, forced) for ref in pruned if prune
    ]


def _remote_ref(remote: Remote, name: str, source_ref: str) -> str:
    if not getattr(name, "known", True):
        return UNKNOWN_BRANCH
    if name.startswith("refs/"):
        return name
    if name.startswith(("heads/", "tags/")):
        return f"refs/{name}"
    is_tag = source_ref.startswith("refs/tags/") and f"refs/heads/{name}" not in remote.refs
    return f"refs/tags/{name}" if is_tag else f"refs/heads/{name}"


def _unknown(call: Call, remote: Remote, word: Word) -> Update:
    """A refspec with an unknown part, whose destination may still be plain."""
    forced = word.startswith("+")
    commit = None if word.startswith(":") else call.history.plan_unknown(call.tree.head)
    last = word.parts[-1] if word.parts else word
    if last.known and ":" in last:
        return Update("HEAD", commit, _remote_ref(remote, last.rpartition(":")[2], ""), forced)
    first = word.parts[0] if word.parts else word
    start = first.lstrip("+").rpartition(":")[2].rpartition("refs/heads/")[2] if first.known else ""
    if not call.world.settings.may_protect(start) and word.count(":") == first.count(":"):
        return Update("HEAD", commit, f"refs/heads/{start}*", forced)
    return Update("HEAD", commit, UNKNOWN_BRANCH, forced)
