"""What the work trees of one repository share: refs, stashes, config and history."""

from __future__ import annotations

from git_guardrails.state.content import UNCHANGED, edits_in
from git_guardrails.state.git import LIST_REFS, LIST_STASHES
from git_guardrails.state.history import History

TYPE_CHECKING = False
if TYPE_CHECKING:
    from git_guardrails.state.config import GitConfig
    from git_guardrails.state.content import Changes, Edit
    from git_guardrails.state.git import Git

_KEEPERS = ("refs/heads/", "refs/tags/", "refs/remotes/")


class Stash:
    """An entry of the stash. `files` is its index, its work tree and its untracked files."""

    def __init__(self, commit: str, subject: str, files: list[Changes] | None = None) -> None:
        self.commit = commit
        self.subject = subject
        self.files = files

    def read(self, history: History) -> list[Changes]:
        if self.files is None:
            base, index, untracked = (history.parent(self.commit, n) or "" for n in (1, 2, 3))
            history.prefetch_changes(base, self.commit)
            self.files = [
                history.changes(base, index or base),
                history.changes(base, self.commit),
                history.changes("", untracked),
            ]
            # A staged edit lives on in the stashed file that was edited further.
            for path, content in self.files[0].items():
                if (work := self.files[1].get(path)) is not None:
                    self.files[1][path] = work | (content or UNCHANGED)
            for edit in self.edits:
                edit.source = self.commit
        return self.files

    @property
    def edits(self) -> set[Edit]:
        return edits_in(*self.files or ())


class Repository:
    """is_new: the command creates it.
    fetched: the command has fetched, so there may be remote branches that we cannot see.
    has_stale_upstreams: git would not now say which upstreams are gone after that fetch.
    subjects: those of the commits at which the refs on disk point.
    removed_trees, moved_trees, locked_trees: what the command has done to its linked work trees.
    """

    def __init__(self, git: Git, folder: str, config: GitConfig, is_new: bool = False) -> None:
        self.git = git
        self.folder = folder
        self.config = config
        self.history = History(git)
        self.is_new = is_new
        self.fetched = False
        self.has_stale_upstreams = False
        self.removed_trees: set[str] = set()
        self.moved_trees: dict[str, str] = {}
        self.locked_trees: dict[str, bool] = {}
        self._refs: dict[str, str] | None = {} if is_new else None
        self.subjects: dict[str, str] = {}
        self._symbolic: dict[str, str] = {}
        self._stashes: list[Stash] | None = [] if is_new else None

    @property
    def refs(self) -> dict[str, str]:
        """The commit of each ref. Symbolic refs are left out: they keep nothing alive."""
        if self._refs is None:
            self._refs = {}
            for line in self.git.text(*LIST_REFS).split("\n")[:-1]:
                name, target, peeled, symbolic, subject = line.split(" ", 4)
                if symbolic:
                    self._symbolic[name] = symbolic
                elif name != "refs/stash":
                    self._refs[name] = peeled or target
                    self.subjects[target] = subject
        return self._refs

    def full_name(self, name: str) -> str | None:
        """The ref that a name stands for, in git's order of preference."""
        refs = self.refs
        for prefix in ("", "refs/", "refs/tags/", "refs/heads/", "refs/remotes/"):
            if (ref := self._symbolic.get(prefix + name, prefix + name)) in refs:
                return ref
        ref = self._symbolic.get(f"refs/remotes/{name}/HEAD", "")
        return ref if ref in refs else None

    def branches(self) -> list[str]:
        return [ref for ref in self.refs if ref.startswith("refs/heads/")]

    def remote_branches(self, remote: str) -> dict[str, str]:
        prefix = f"refs/remotes/{remote}/"
        return {ref: commit for ref, commit in self.refs.items() if ref.startswith(prefix)}

    def tips(self) -> list[str]:
        """The commits that a branch, a tag or a remote branch keeps."""
        return [commit for ref, commit in self.refs.items() if ref.startswith(_KEEPERS)]

    @property
    def stashes(self) -> list[Stash]:
        """Newest first."""
        if self._stashes is None:
            self._stashes = []
            lines = (self.git.answer(*LIST_STASHES) or "").split("\n")
            for heading, facts in zip(lines[::2], lines[1::2]):
                commit, (parents, _, subject) = heading[len("commit ") :], facts.partition(":")
                self.history.parents[commit] = parents.split()
                self._stashes.append(Stash(commit, subject))
        return self._stashes

    def held(self) -> set[Edit]:
        """The edits that planned commits and the stashes read so far keep."""
        found = {edit for stash in self._stashes or () for edit in stash.edits}
        if self.history.planned:
            for name in self.history.walk(self.tips())[0]:
                found |= self.history.planned[name].edits
        return found
