"""Finds the commit that a revision such as `main~2` or `@{u}` names, in the model."""

from __future__ import annotations

from git_guardrails.state.config import short_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from git_guardrails.state.history import History
    from git_guardrails.state.worktree import WorkTree

_DIGITS = "0123456789"


def ref_of(tree: WorkTree, name: str) -> str | None:
    """The full name of the ref that `name` stands for, if it stands for one."""
    if name in ("HEAD", "@"):
        return tree.branch
    if name == "-" or (name.startswith("@{-") and name[3:-1].isdecimal()):
        earlier = _visited(tree, int(name[3:-1] or 1))
        return earlier if earlier in tree.repo.refs else None
    branch, _, mark = name.partition("@{")
    if mark.lower() in ("u}", "upstream}", "push}"):
        local = ref_of(tree, branch or "HEAD")
        return local and tree.repo.config.upstream(short_name(local))
    return tree.repo.full_name(name)


def resolve(tree: WorkTree, revision: str) -> str | None:
    """The commit, or None if git would find none."""
    history = tree.repo.history
    if revision.startswith(":/"):
        return history.look_up(revision)
    revision = revision.replace("^{tree}", "")  # A commit stands for its files just as well.
    name = revision.partition("~")[0].partition("^")[0]
    commit = _start(tree, name)
    return commit and _ancestor(history, commit, revision[len(name) :])


def stash_number(name: str) -> int | None:
    """The 1 of `stash@{1}`."""
    ref, _, number = name.partition("@{")
    if ref not in ("stash", "refs/stash") or not (number[:-1] or "0").isdecimal():
        return None
    return int(number[:-1] or 0)


def _start(tree: WorkTree, name: str) -> str | None:
    repo = tree.repo
    if name in ("HEAD", "@"):
        return tree.head or None
    if name in tree.marks:
        return tree.marks[name]
    if (ref := ref_of(tree, name)) in repo.refs:
        return repo.refs[ref]
    if (number := stash_number(name)) is not None:
        return repo.stashes[number].commit if number < len(repo.stashes) else None
    if name == "-":
        return resolve(tree, _visited(tree, 1) or "@{-1}")
    if name in repo.history.planned:
        return name
    if repo.fetched and (name == "FETCH_HEAD" or name.partition("/")[0] in repo.config.remotes()):
        return repo.history.plan_unknown(tree.head)
    is_hash = len(name) >= 4 and not name.rpartition("-g")[2].lower().strip("0123456789abcdef")
    if is_hash or "@{" in name or name.endswith("_HEAD"):
        found = tree.git.answer("rev-parse", "-q", "--verify", name.lstrip("-") + "^{commit}")
        return found or None
    return None


def _visited(tree: WorkTree, back: int) -> str | None:
    if 0 < back <= len(tree.visited):
        return tree.visited[-back]
    return tree.git.answer("rev-parse", "--symbolic-full-name", f"@{{-{back - len(tree.visited)}}}")


def _ancestor(history: History, start: str, steps: str) -> str | None:
    commit: str | None = start
    while steps and commit in history.planned and not history.is_unknown(commit):
        kind, rest = steps[0], steps[1:].lstrip(_DIGITS)
        number = int(steps[1 : len(steps) - len(rest)] or 1)
        if rest.startswith("{"):
            steps = rest.partition("}")[2]
        elif number == 0:
            steps = rest
        elif kind == "^":
            commit, steps = history.parent(commit, number), rest
        else:
            commit, steps = history.parent(commit), f"~{number - 1}{rest}"
    if commit is None or not steps or commit in history.planned:
        return commit
    return history.look_up(commit + steps)
