"""Works out which programs a command starts, and what is wrong in how it is written."""

import posixpath
import re
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from hookkit.shell import TooComplex, Word, commands
from hookshelf.findings import Finding, error, warning
from hookshelf.validate.documents import Node
from hookshelf.validate.shell_syntax import check_command_line
from hookshelf.validate.source import language_of_name, language_of_program
from hookshelf.validate.tables import PLACEHOLDERS

ROOT, DATA, PROJECT = (f"${{{name}}}" for name in PLACEHOLDERS)
_RUNNERS = ("uv", "uvx", "pipx", "npx", "tsx", "bun", "deno", "pwsh", "powershell")
_INLINE_FLAGS = re.compile(r"-[A-Za-z]*c|-m|--eval|--print")
_OPERATOR = re.compile(r"\|\|?|&&?|;|\d?>>?(&\d|/dev/null)?|<")


@dataclass(frozen=True)
class Launch:
    """A program and its arguments, with placeholders in the form ${NAME}."""

    words: list[str]
    # The folder that the command line changed to, if it did.
    folder: str = ""

    @property
    def program(self) -> str:
        return posixpath.basename(self.words[0])

    @property
    def language(self) -> str | None:
        """The language of the interpreter, if the program is one."""
        return language_of_program(self.program)

    @property
    def flags(self) -> list[str]:
        """The interpreter's own options."""
        return self.words[1 : self._script_index] if self.language else []

    @cached_property
    def script(self) -> str | None:
        """The file that runs: the interpreter's operand, or else the program itself."""
        if not self.language:
            # Such as `uv run`, `deno run` and `npx tsx`.
            operands = self.words[1:] if self.program in _RUNNERS else []
            return next(filter(language_of_name, operands), self.words[0])
        inline = any(map(_INLINE_FLAGS.fullmatch, self.flags)) or (
            self.language in ("javascript", "ruby") and {"-e", "-p"} & set(self.flags)
        )
        return None if inline else next(iter(self.words[self._script_index :]), None)

    @property
    def inline_python(self) -> str | None:
        given = self.language == "python" and self.flags[-1:] == ["-c"]
        return next(iter(self.words[self._script_index :]), None) if given else None

    @cached_property
    def _script_index(self) -> int:
        index = 1
        while index < len(self.words) and self.words[index].startswith("-"):
            index += 1 + bool(re.fullmatch(r"-[WXr]|-\w*o|--import|--require", self.words[index]))
        return index

    @property
    def arguments(self) -> list[str]:
        """The words after the script."""
        return self.words[self.words.index(self.script) + 1 :] if self.script else []

    def in_plugin(self, word: str) -> str | None:
        """The path from the plugin's root, if the word is a path that starts there."""
        if self.folder and not word.startswith(("/", "$", "~")):
            word = f"{self.folder}/{word}"
        if not word.startswith(ROOT):
            return None
        rest = word.removeprefix(ROOT)
        return posixpath.normpath(f".{rest}" if rest[:1] in ("", "/") else f"../plugin{rest}")


def exec_form(command: Node, args: Node, root: Path) -> Generator[Finding, None, list[Launch]]:
    words = [command, *args.elements()]
    launch = Launch([word.text for word in words])
    if launch.language == "shell" and launch.script is None and len(words) > 2:
        line = words[min(len(launch.flags) + 1, len(words) - 1)]
        return (yield from _evaluate(line, _substituted(line.text, root), root))
    faults = [
        fault
        for word in words
        if word.text != launch.inline_python
        for fault in _needs_a_shell(word, word is command)
    ]
    yield from faults
    return [] if faults else [launch]


def shell_form(
    command: Node, root: Path, *, monitor: bool = False
) -> Generator[Finding, None, list[Launch]]:
    """A hook's shell gets the placeholders as variables; in a monitor's text they are replaced."""
    text = command.text
    if "${user_config." in text:
        problem = "Claude Code refuses to run a shell command that holds `${user_config.*}`."
        fix = (
            "A monitor gets no options: have it read a file in the plugin's data folder."
            if monitor
            else "Use exec form (`args`), or read CLAUDE_PLUGIN_OPTION_<KEY> in the script."
        )
        yield error(command.where, "option", problem, fix)
        return []
    if slip := re.search(r"\$\{\w+\.\w+\}|\$\(CLAUDE_\w+\)", text):
        problem = f"Neither Claude Code nor the shell fills in `{slip[0]}`."
        yield error(command.where, "variable", problem, f"The placeholders look like `{ROOT}`.")
        return []
    if faults := list(check_command_line(command)):
        yield from faults
        return []
    if monitor and (bare := re.search(rf"\$\{{?({'|'.join(PLACEHOLDERS)})\b(?!\}})", text)):
        problem = f"A monitor has no variable `{bare[1]}`, so it is empty."
        yield error(command.where, "variable", problem, f"Write `${{{bare[1]}}}`, exactly so.")
    return (yield from _evaluate(command, _substituted(text, root) if monitor else text, root))


def _stand_in(name: str, root: Path) -> str:
    """A path to the root that holds a space and tells which placeholder it stands for."""
    return f"{_plain_root(root)}/\x01{name} \x02/.."


def _plain_root(root: Path) -> str:
    """The root, so that the evaluator can follow `cd`, unless it has characters to quote."""
    return root.as_posix() if re.fullmatch(r"[\w./:@+-]+", root.as_posix()) else ""


def _substituted(text: str, root: Path) -> str:
    for name in PLACEHOLDERS:
        text = text.replace(f"${{{name}}}", _stand_in(name, root))
    return text


def _evaluate(command: Node, text: str, root: Path) -> Generator[Finding, None, list[Launch]]:
    env = {name: _stand_in(name, root) for name in PLACEHOLDERS} | {"HOME": "~"}
    launches: list[Launch] = []
    folder = ""
    try:
        for simple in commands(text, None, env=env):
            # Whatever is on this disk, both outcomes of a test can happen on a user's.
            simple.succeeds = True if simple.name == "cd" else None
            if simple.name not in ("echo", "printf"):
                yield from _check_quoting(command, simple.words, root)
            words = _restored(simple.words, root)
            if words:
                launches.append(Launch(words, folder))
            if simple.name == "cd":
                folder = words[-1] if words[-1].startswith(("$", "/")) else f"{folder}/{words[-1]}"
            yield from _check_writes(command, [r.target for r in simple.redirects if r.writes])
    except TooComplex as limit:
        problem = f"The command was not checked: {limit}."
        yield warning(command.where, "limit", problem, "Move it into a script.")
    return launches


def _restored(words: list[Word], root: Path) -> list[str]:
    pattern = rf"{re.escape(_plain_root(root))}/\x01(\w+)[ \0]\x02/\.\."
    return re.sub(pattern, r"${\1}", "\0".join(words)).split("\0") if words else []


def _check_quoting(command: Node, words: list[Word], root: Path) -> Iterator[Finding]:
    # A plugin meets every user's paths. For settings, `root` is the one project at hand.
    report = warning if "settings" in command.file.name and " " not in str(root) else error
    for word in words:
        if split := re.search(r"\x01(\w+)$", word):
            problem = f"`${{{split[1]}}}` is not quoted, so this breaks if its path has a space."
            yield report(command.where, "quoting", problem, "Put it in double quotes.")
        elif word.known and (kept := re.match(rf"\$\{{?({'|'.join(PLACEHOLDERS)})", word)):
            problem = f"The shell does not expand {kept[1]} in single quotes or after a backslash."
            yield error(command.where, "quoting", problem, "Put it in double quotes.")


def _check_writes(command: Node, targets: list[Word]) -> Iterator[Finding]:
    if any("\x01CLAUDE_PLUGIN_ROOT" in target for target in targets):
        problem = "This writes into the plugin's folder, which every update replaces."
        yield warning(command.where, "path", problem, f"Write under `{DATA}`.")


def _needs_a_shell(word: Node, is_program: bool) -> Iterator[Finding]:
    text = word.text
    if is_program and re.search(r"^[\w.-]+\s|\s(-|\$\{)", text):
        fault, fix = "is taken as the name of one program", "Move its arguments into `args`."
    elif re.match(r"""(["']).*\$.*\1$|["']\$\{\w+\}["']""", text):
        fault, fix = "keeps its quotes", "Remove them: each element is one argument as it is."
    elif re.match(r"(~|\$HOME|\$\{HOME\})/", text):
        fault, fix = "is not expanded", f"Write the absolute path; in a plugin, start at `{ROOT}`."
    elif variable := re.search(r"\$(CLAUDE_\w+)|^\$([A-Z_]+)/", text):
        name = variable[1] or variable[2]
        fault = "is not expanded"
        fix = f"Write `${{{name}}}`." if name in PLACEHOLDERS else "Read it in the script."
    elif re.search(rf"\$\{{(?!(?:{'|'.join(PLACEHOLDERS)})\}}|user_config\.)|^\$\(", text):
        fault = "is not expanded"
        fix = f"Only {ROOT}, {DATA}, {PROJECT} and ${{user_config.KEY}} are replaced."
    elif _OPERATOR.fullmatch(text):
        fault, fix = "is passed on as an argument", "Remove `args` and write a shell command."
    elif re.match(r"--?[\w-]+ \S", text):
        fault, fix = "is passed as a single argument", "Give each word an element of its own."
    else:
        return
    yield error(
        word.where, "exec-form", f"With `args` there is no shell, so `{text}` {fault}.", fix
    )
