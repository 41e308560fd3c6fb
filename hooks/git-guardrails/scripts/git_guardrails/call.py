"""One git command, placed in its work tree."""

from __future__ import annotations

import os

from git_guardrails.losses import Loss, numbered, quote
from git_guardrails.screen import split_git
from git_guardrails.state.paths import inside, real
from hookkit.shell.arguments import split_arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from git_guardrails.pathspec import Pathspec
    from git_guardrails.state.worktree import WorkTree
    from git_guardrails.state.world import World
    from hookkit.shell import Command, Word
    from hookkit.shell.arguments import Arguments

LOCATION_VARIABLES = {"GIT_DIR": "--git-dir", "GIT_WORK_TREE": "--work-tree"}
_NEGATED_LETTERS = {"--force": "-f", "--dry-run": "-n"}


class Refused(Exception):
    """git would stop here, with an error or its help text, and change nothing more."""


def has_input(command: Command) -> bool:
    reads_file = any(redirect.reads for redirect in command.redirects)
    return bool(command.feeders) or command.stdin is not None or reads_file


class Call:
    """name, args: the subcommand and its arguments.
    cwd: the folder after every -C.
    depth: how many aliases and scripts it is inside.
    succeeds: its exit status, which a step sets to None if it cannot be foreseen.
    """

    def __init__(self, world: World, command: Command, args: Sequence[Word]) -> None:
        self.world = world
        self.command = command
        self.words = list(args)
        self.options, words = split_git(args)
        self.name, self.args = (words[0], words[1:]) if words else ("", [])
        self.succeeds: bool | None = True
        self.depth = 0
        self.cwd = self._folder()
        self.overrides = self._overrides()

    def _folder(self) -> str:
        folder = self.command.cwd
        for name, value in self.options:
            if name == "-C" and value.known and (folder or os.path.isabs(value)):
                folder = real(folder or "", value)
            elif name == "-C":
                folder = None
        self.is_placed = folder is not None
        return real(folder or self.world.start)

    def _overrides(self) -> list[tuple[str, str]]:
        env = self.command.env
        numbers = [name[15:] for name in env if name.startswith("GIT_CONFIG_KEY_")]
        pairs: list[tuple[str, str]] = [
            (env[f"GIT_CONFIG_KEY_{n}"], env.get(f"GIT_CONFIG_VALUE_{n}", "")) for n in numbers
        ]
        for name, setting in self.options:
            key, has_value, value = setting.partition("=")
            if name == "-c":
                pairs.append((key, value if has_value else "true"))
        return pairs

    def find_tree(self) -> WorkTree | None:
        env = self.command.env
        given = {flag: env[name] for name, flag in LOCATION_VARIABLES.items() if env.get(name)}
        given.update(pair for pair in self.options if pair[0] in LOCATION_VARIABLES.values())
        location = [f"{flag}={real(self.cwd, path)}" for flag, path in given.items() if path.known]
        if not self.is_placed or len(location) < len(given):
            self.world.doubt = "the folder in which it runs is not known"
        if not self.world.has_folder(self.cwd):
            return None
        return self.world.tree_at(self.cwd, *location)

    def enter(self, tree: WorkTree) -> None:
        self.tree = tree
        self.repo = tree.repo
        self.history = tree.repo.history
        self.config = tree.repo.config.with_overrides(self.overrides)
        is_inside = tree.top and inside(self.cwd, tree.top)
        self.prefix = self.cwd[len(tree.top) + 1 :] if is_inside else ""

    def parse(self, valued: str = "", optional: str = "", flags: str = "") -> Arguments:
        """The arguments. A later `--no-x` cancels `--x`, and stays among the options itself."""
        args = split_arguments(self.args, valued=valued, optional=optional, flags=flags)
        if args.has("-h", "--help"):
            raise Refused
        kept: list[tuple[str, Word | None]] = []
        for option in args.options:
            if option[0].startswith("--no-"):
                name = "--" + option[0][5:]
                kept = [old for old in kept if old[0] not in (name, _NEGATED_LETTERS.get(name))]
            kept.append(option)
        args.options = kept
        return args

    def is_answered(self) -> bool:
        """Whether anything answers an interactive command, whose outcome is then in doubt."""
        if has_input(self.command):
            self.world.doubt = "that depends on the answers to git's questions"
        return has_input(self.command)

    def may_fail(self) -> None:
        """A later step cannot count on what this one saves, unless it runs only on success."""
        self.succeeds = None
        self.world.fallible.add(self.command)

    def doubt(self, word: Word) -> str:
        """Note that a word is unknown. Returns a pattern for all that it may be."""
        self.world.doubt = f"the value of {word} is not known"
        return "".join(part if part.known else "*" for part in word.parts) or "*"

    def commit(self, revision: Word | None) -> str:
        """The commit that a word names; HEAD for no word."""
        if revision is None or revision == "HEAD":
            return self.tree.head
        if not revision.known:
            return self.history.plan_unknown(self.tree.head)
        from git_guardrails.state.revisions import resolve

        commit = resolve(self.tree, revision)
        if commit is None:
            raise Refused
        return commit

    def upstream(self) -> str | None:
        """The commit of the branch that the current one tracks."""
        return self.repo.refs.get(self.config.upstream(self.tree.branch_name) or "")

    def paths(self, args: Arguments, words: list[Word]) -> list[Word]:
        """These words, or those in the file that --pathspec-from-file names."""
        source = args.value("--pathspec-from-file")
        if source is None:
            return words
        from git_guardrails.queries import file_text
        from hookkit.shell.model import unknown

        text = file_text(self, source)
        if text is None:
            return [unknown("the list of paths")]
        return [source.derive(line) for line in text.replace("\0", "\n").splitlines() if line]

    def pathspec(self, words: list[Word], *, saving: bool = False, default: str = "") -> Pathspec:
        """An unknown word stands for the worst: all paths, or none if the command is saving."""
        from git_guardrails.pathspec import Pathspec, Pattern

        magic = {name[2:-10] for name, _ in self.options if name.endswith("-pathspecs")}
        if "noglob" in magic or self.command.env.get("GIT_LITERAL_PATHSPECS") == "1":
            magic.add("literal")
        patterns = []
        for word in words:
            text: str = word
            if not word.known:
                widest = self.doubt(word)
                text = "\0" if saving else f":/{widest}" if widest[0] == "*" else widest
            if not text:
                raise Refused
            patterns.append(Pattern(text, self.tree.top, self.prefix, magic))
        if any(pattern.is_outside for pattern in patterns):
            raise Refused
        return Pathspec(patterns, self.prefix if patterns else default)

    def move_branch(self, ref: str, commit: str | None) -> None:
        """Point a ref elsewhere, or delete it. What that strands is judged after the step."""
        old = self.repo.refs.pop(ref, None)
        if commit:
            self.repo.refs[ref] = commit
        if old and old != commit and ref.startswith("refs/heads/"):
            self.world.dropped.append((self.tree, ref, old))

    def discard_in_submodules(self, args: Arguments, spec: Pathspec | None = None) -> None:
        """Do so if the options or the config make the command recurse."""
        by_default = self.config.enabled("submodule.recurse")
        if args.has("--recurse-submodules") or (
            by_default and not args.has("--no-recurse-submodules")
        ):
            from git_guardrails.steps.submodules import discard_in

            discard_in(self.world, self.tree, spec)

    def unused_branch(self, stem: str) -> str:
        """A name that no local or remote branch has."""
        taken = {ref.rpartition("/")[2] for ref in self.repo.refs}
        return numbered(stem, taken.__contains__)

    def git(self, *words: str) -> str:
        """A git command line for this repository, to be run from the folder of the call."""
        moved = self.cwd != real(self.command.cwd or self.cwd)
        return quote(["git", *(["-C", self.cwd] if moved else []), *words])

    def stop(self, what: str, instead: str, advice: str) -> None:
        """Report a loss that saving first does not cure."""
        self.world.losses.append(Loss(what, instead=instead, advice=advice))
