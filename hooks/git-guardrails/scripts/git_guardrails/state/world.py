"""Finds the repositories that a command reaches, and keeps one model of each."""

from __future__ import annotations

import os

from git_guardrails.state.config import GitConfig
from git_guardrails.state.git import LIST_CONFIG, LIST_REFS, LOCATE
from git_guardrails.state.paths import inside, real
from git_guardrails.state.repository import Repository
from git_guardrails.state.worktree import WorkTree

TYPE_CHECKING = False
if TYPE_CHECKING:
    from git_guardrails.losses import Loss
    from git_guardrails.settings import Settings
    from git_guardrails.state.content import Content, Edit
    from git_guardrails.state.git import Gits
    from git_guardrails.state.repository import Stash
    from hookkit.shell import Command, Redirect


class World:
    """start: the folder in which the command starts.
    planned: the work trees that the command creates, by their top folder.
    outside: the content of files that the command writes outside any work tree.
    folders, removed: the folders that the command creates, and the paths that it removes.
    opened: the redirections that have already emptied their file.
    dropped: each branch that the command deleted or moved, with its commit before that.
    dropped_stashes: the stashes that the current step dropped, with their numbers.
    losses: what the current step was seen to destroy.
    has_unseen_changes: a step may have changed files or refs in ways that the model lacks.
    fallible: the commands that are modelled as succeeding, but may not.
    doubt: why the current step's outcome is uncertain.
    """

    def __init__(self, start: str, settings: Settings, gits: Gits) -> None:
        self.start = start
        self.settings = settings
        self.trees: dict[str, WorkTree] = {}
        self.planned: dict[str, WorkTree] = {}
        self.outside: dict[str, Content] = {}
        self.folders: set[str] = set()
        self.removed: set[str] = set()
        self.opened: set[Redirect] = set()
        self.wrote_files = False
        self.dropped: list[tuple[WorkTree, str, str]] = []
        self.dropped_stashes: list[tuple[WorkTree, int, Stash]] = []
        self.losses: list[Loss] = []
        self.doubt = ""
        self.fallible: set[Command] = set()
        self.may_have_conflict = False
        self.has_unseen_changes = False
        self.gits = gits
        self._repos: dict[str, Repository] = {}
        self._found: dict[tuple[str, ...], WorkTree | None] = {}

    def afresh(self) -> World:
        """The world before the command."""
        return World(self.start, self.settings, self.gits)

    @property
    def matches_disk(self) -> bool:
        """Whether no step so far may have written a file."""
        return not (self.wrote_files or self.has_unseen_changes)

    def has_folder(self, folder: str) -> bool:
        made = (*self.planned, *self.folders)
        return os.path.isdir(folder) or any(inside(folder, t) or inside(t, folder) for t in made)

    def is_removed(self, path: str) -> bool:
        return any(inside(path, removed) for removed in self.removed)

    def tree_at(self, folder: str, *location: str) -> WorkTree | None:
        """The work tree that git would use there, given these --git-dir or --work-tree options."""
        planned = [top for top in self.planned if inside(folder, top)]
        if planned and not location:
            return self.planned[max(planned, key=len)]
        while not os.path.isdir(folder) and folder != os.path.dirname(folder):
            folder = os.path.dirname(folder)
        key = (folder, *location)
        if key not in self._found:
            self._found[key] = self._open(folder, location)
        return self._found[key]

    def repository_at(self, cwd: str, url: str) -> WorkTree | None:
        """What is behind a remote's URL, if that is a folder on this machine."""
        folder = real(cwd, url[7:] if url.startswith("file://") else url)
        if not url or not os.path.isdir(folder):
            return None
        self.gits.at(folder).prefetch(*LIST_REFS)
        tree = self.tree_at(folder)
        return tree if tree and folder in (tree.top, tree.git_dir) else None

    def all_trees(self) -> list[WorkTree]:
        return [*self.trees.values(), *self.planned.values()]

    def held(self) -> set[Edit]:
        """Every edit that something still holds."""
        found = {edit for content in self.outside.values() for edit in content or ()}
        trees = self.all_trees()
        repos = {tree.repo for tree in trees}
        return found.union(*(tree.held() for tree in trees), *(repo.held() for repo in repos))

    def _open(self, folder: str, location: tuple[str, ...]) -> WorkTree | None:
        git = self.gits.at(folder, *location)
        git.locate()
        lines = git.run(*LOCATE)[1].split("\n")[:-1]
        config = GitConfig(git.run(*LIST_CONFIG)[1])
        if len(lines) < 3:
            return None
        git_dir, common, head = lines[0], real(folder, lines[1]), lines[2]
        if head == "HEAD":
            head, branch = "", git.answer("symbolic-ref", "-q", "HEAD")
            top = git.run("rev-parse", "--show-toplevel")[1][:-1]
        else:
            branch, top = None if lines[3] == "HEAD" else lines[3], "".join(lines[4:5])
        key = f"{git_dir}\0{top}"
        if key not in self.trees:
            if top:
                git = self.gits.at(top, f"--git-dir={git_dir}", f"--work-tree={top}")
            if common not in self._repos:
                self._repos[common] = Repository(git, common, config)
            self.trees[key] = WorkTree(self._repos[common], git, top, git_dir, head, branch)
            self.trees[key].config_keys = list(config.values)
        return self.trees[key]
