"""The commit graph: the commits on disk, and those that the command plans. "" is no commit."""

from __future__ import annotations

from git_guardrails.state.content import UNCHANGED, Edit, edits_in, plus

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterable

    from git_guardrails.state.content import Changes
    from git_guardrails.state.git import Git

_MAX_PATHS = 200
_DIFF = ("diff-tree", "-r", "-z", "--ignore-submodules=all")


class Planned:
    """A commit that does not exist yet.

    base, changes: its files, as a commit on disk and all that has changed since.
    edits: what it adds to its parent.
    replaces: commits that an amend or a rebase carried over into it.
    unknown: it stands for a commit that we cannot identify.
    """

    def __init__(self, base: str, changes: Changes) -> None:
        self.base = base
        self.changes = changes
        self.edits: set[Edit] = set()
        self.replaces: list[str] = []
        self.unknown = False


class History:
    """parents: those of each planned commit, and of the commits on disk where they are known."""

    def __init__(self, git: Git) -> None:
        self._git = git
        self.planned: dict[str, Planned] = {}
        self.parents: dict[str, list[str]] = {}

    def plan(
        self, on: str, changes: Changes, parents: list[str], replaces: Iterable[str] = ()
    ) -> str:
        """A new commit with the files of `on` and these changes."""
        base, earlier = self._files_of(on)
        commit = Planned(base, {**earlier, **changes})
        commit.edits = edits_in(changes)
        commit.replaces = list(replaces)
        name = f"planned-{len(self.planned)}"
        self.planned[name] = commit
        self.parents[name] = [parent for parent in parents if parent]
        return name

    def plan_unknown(self, like: str) -> str:
        name = self.plan(like, {}, [])
        self.planned[name].unknown = True
        return name

    def is_unknown(self, commit: str) -> bool:
        return commit in self.planned and self.planned[commit].unknown

    def parent(self, commit: str, number: int = 1) -> str | None:
        if self.is_unknown(commit):
            return commit
        if commit not in self.parents:
            return self.look_up(f"{commit}^{number}")
        return next(iter(self.parents[commit][number - 1 :]), None)

    def look_up(self, revision: str) -> str | None:
        """The commit on disk that a revision names."""
        if revision.startswith("-"):
            return None
        found = self._git.answer("rev-parse", "-q", "--verify", revision)
        return found and self._git.answer("rev-parse", "-q", "--verify", found + "^{commit}")

    def files(self, commit: str, under: Collection[str] = ()) -> set[str]:
        """The commit's files. Those that are not at or under the given paths may be left out."""
        base, changes = self._files_of(commit)
        paths = [] if "" in under or len(under) > _MAX_PATHS else sorted(f"./{p}" for p in under)
        listed = self._git.fields("ls-tree", "-rz", "--name-only", base, *paths) if base else []
        return {path for path in (*listed, *changes) if changes.get(path, UNCHANGED) is not None}

    def changes(self, old: str, new: str) -> Changes:
        """What `new` holds at each path where it differs from `old`."""
        (old_base, undone), (new_base, done) = self._files_of(old), self._files_of(new)
        changes = self._changes_on_disk(old_base, new_base)
        reverted = undone.keys() - done.keys() - changes.keys()
        if reverted:
            present = self.files(new, reverted)
            changes.update({path: UNCHANGED if path in present else None for path in reverted})
        for path, content in done.items():
            if path in undone and undone[path] == content:
                changes.pop(path, None)
            else:
                changes[path] = content
        return changes

    def prefetch_changes(self, old: str, new: str) -> None:
        self._git.prefetch(*_DIFF, self._files_of(old)[0], self._files_of(new)[0])

    def _changes_on_disk(self, old: str, new: str) -> Changes:
        if old == new:
            return {}
        if not old or not new:
            empty = self._git.text("hash-object", "-t", "tree", "--stdin").strip()
            old, new = old or empty, new or empty
        fields = self._git.fields(*_DIFF, old, new)
        changes: Changes = {}
        for summary, path in zip(fields[::2], fields[1::2]):
            blob, kind = summary.split(" ")[3:]
            changes[path] = None if kind == "D" else plus(None, Edit(path, blob=blob, source=new))
        return changes

    def _files_of(self, commit: str) -> tuple[str, Changes]:
        planned = self.planned.get(commit)
        return (planned.base, planned.changes) if planned else (commit, {})

    def walk(self, tips: Iterable[str], *, replaced: bool = True) -> tuple[set[str], set[str]]:
        """The planned commits under these tips, and the commits on disk that they stand on."""
        planned: set[str] = set()
        on_disk: set[str] = set()
        pending = [tip for tip in tips if tip]
        while pending:
            name = pending.pop()
            commit = self.planned.get(name)
            if commit is None:
                on_disk.add(name)
            elif name not in planned:
                planned.add(name)
                pending += self.parents[name] + (commit.replaces if replaced else [])
        return planned, on_disk

    def only_in(self, tip: str, others: Iterable[str], *, replaced: bool = True) -> list[str]:
        """The commits under `tip` that are under none of the others."""
        planned, on_disk = self.walk([tip], replaced=replaced)
        kept_planned, kept = self.walk(others, replaced=replaced)
        found = sorted(planned - kept_planned)
        if on_disk - kept:
            revisions = "\n".join([*sorted(on_disk), *(f"^{commit}" for commit in sorted(kept))])
            found += self._git.text("rev-list", "--stdin", stdin=revisions + "\n").split()
        return found

    def contains(self, tip: str, commit: str) -> bool:
        return not self.only_in(commit, [tip], replaced=False)

    def tips_under(self, tip: str) -> set[str]:
        """The commits under `tip` that are planned, or at which a branch on disk points."""
        planned, on_disk = self.walk([tip], replaced=False)
        query = ("for-each-ref", "--format=%(objectname)", "refs/heads")
        merged = (self._git.text(*query, f"--merged={commit}").split() for commit in on_disk)
        return planned.union(on_disk, *merged)

    def merge_base(self, ours: str, theirs: str) -> str:
        if self.contains(theirs, ours):
            return ours
        ours, theirs = self._files_of(ours)[0], self._files_of(theirs)[0]
        return (ours and theirs and self._git.answer("merge-base", ours, theirs)) or ""
