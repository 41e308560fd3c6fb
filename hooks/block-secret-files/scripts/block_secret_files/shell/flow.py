"""Follows secret text from command to command, and refuses where it would be shown or stored."""

from __future__ import annotations

from block_secret_files.project import COPY, SHOW, Refused
from block_secret_files.shell.programs import output_of
from block_secret_files.shell.step import Step
from block_secret_files.shell.variables import BUILTINS, Variables
from hookkit.shell import FILE, SHOWN, commands

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Iterable, Sequence

    from block_secret_files.project import Project
    from block_secret_files.shell.step import Content
    from hookkit.shell import Command, Word

_READERS = ("read", "mapfile", "readarray")
_DISCARDED = ("/dev/null", "$null", "NUL", "nul", "-", "")


class Flow:
    """written: the text that the line has written to files, by path; "-" is a runner's heredoc."""

    def __init__(self, project: Project, text: str, is_powershell: bool) -> None:
        self.project = project
        self.text = text
        self.is_powershell = is_powershell
        self.variables = Variables()
        self.written: dict[str, str] = {}
        self._printed: dict[Command, Content] = {}
        self._before: list[tuple[Command, Variables]] = []

    def follow(self, command: Command) -> None:
        while self._before and self._has_ended(self._before[-1][0], command):
            self.variables = self._before.pop()[1]
        if command.name in BUILTINS:
            self._before.append((command, self.variables.copy()))
        for excerpt in self._shown_by(command):
            raise Refused(SHOW, excerpt.path)

    def printed_by(self, sources: Iterable[Command]) -> Content:
        content: Content = []
        for source in sources:
            content += self._printed.get(source, ())
            # The evaluator runs no xargs of its own, but names it when it reads from a file.
            if source.name == "xargs":
                listed = [b for a, b in zip(source.args, source.args[1:]) if a == "-a"]
                content += Step(source, self).input(listed)
        return content

    def given_to_env(self) -> Content:
        """The output of each `env $(...)`, of which the evaluator keeps no trace."""
        parts = self.text.split("$(")
        is_for_env = ["env" in part.rpartition(";")[2].split()[-4:] for part in parts]
        inner = [part.partition(")")[0] for part, wanted in zip(parts[1:], is_for_env) if wanted]
        return self.printed_by(c for c in self._printed if any(c.source in part for part in inner))

    def run_inside(self, words: Sequence[Word], cwd: str | None) -> Content:
        """What a command prints when another program starts it."""
        inner = commands('"$@"', cwd, args=words)
        return [excerpt for command in inner for excerpt in self._shown_by(command)]

    def _has_ended(self, earlier: Command, command: Command) -> bool:
        """Whether `earlier` ran in a shell or a subshell that is over when `command` runs."""
        if any(name.endswith("sh") and name not in command.wrappers for name in earlier.wrappers):
            return True
        before, _, after = self.text.partition(earlier.source)
        between, is_later, _ = after.partition(command.source)
        if not is_later or before.count("(") <= before.count(")") or earlier.source in after:
            return False
        import re

        # Quoted text and the patterns of `case` may hold a bracket that closes nothing.
        between = re.sub(r"""(?s)\\.|"[^"]*"|'[^']*'|\bcase\b.*?(?:esac|$)""", "", between)
        return between.count(")") > between.count("(")

    def _shown_by(self, command: Command) -> Content:
        step = Step(command, self)
        outputs = [each for each in command.redirects if each.writes]
        is_echo = step.name in ("echo", "printf")
        text = " ".join(step.args).replace("\\n", "\n") if is_echo else command.stdin
        for redirect in outputs:
            step.cwd = redirect.cwd
            step.writes([redirect.target])
            if text and (path := step.path(redirect.target)):
                self.written[path] = f"{self.written.get(path, '')}{text}\n"
        step.cwd = command.cwd
        content = [excerpt for excerpt in output_of(step) if excerpt.leaks]
        if step.name in _READERS:
            self._printed[command], content = step.input(), []
            self.variables.note_read(step)
        traced = self.variables.traced(step)
        if traced or command.stdout == SHOWN:
            return traced or content
        kept = [each.target for each in outputs if each.fd == 1][-1:]
        if command.stdout == FILE and kept and kept[0] not in _DISCARDED:
            step.forbid(COPY, [excerpt.path for excerpt in content])
        if content and command.stdout != FILE:
            self._printed[command] = content
        return []
