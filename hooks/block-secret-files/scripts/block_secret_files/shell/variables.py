"""The variables that a line has loaded from secret files, and the commands that print them."""

from __future__ import annotations

from block_secret_files.excerpt import Excerpt
from hookkit.secrets.readers import read_pairs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Iterable

    from block_secret_files.shell.step import Content, Step
    from hookkit.shell import Word

_SETTERS = ("export", "declare", "typeset", "local", "readonly")
BUILTINS = (*_SETTERS, "source", ".", "eval", "set", "unset", "env", "printenv")


class Variables:
    def __init__(self) -> None:
        self.key_names: set[str] = set()
        self._values: dict[str, Excerpt] = {}
        self._exported: set[str] = set()
        self._options: set[str] = set()

    def copy(self) -> Variables:
        other = Variables()
        other._values, other._exported = dict(self._values), set(self._exported)
        other.key_names, other._options = set(self.key_names), set(self._options)
        return other

    def values_of(self, names: Iterable[str]) -> Content:
        return [self._values[name] for name in names if name in self._values]

    def load(self, content: Content, export: bool) -> None:
        for excerpt in content:
            text = "\n".join(excerpt.lines or ())
            for name, value in read_pairs(text, excerpt.path):
                self._values[name] = Excerpt(excerpt.path, [value], excerpt.secrets)
                if export or "a" in self._options or f"export {name}=" in text:
                    self._exported.add(name)

    def note_read(self, step: Step) -> None:
        """After `IFS== read name value`, the first variable holds only a key's name."""
        operands = [word for word in step.args if word[:1] != "-"]
        if step.command.env.get("IFS") == "=" and operands[1:]:
            self.key_names.add(operands[0])

    def seen_by(self, step: Step) -> Variables:
        if "env" not in step.command.wrappers:
            return self
        given = self.copy()
        given.load(_sources(step.flow.given_to_env(), step), export=True)
        return given

    def environment(self, step: Step) -> dict[str, Content]:
        """The secret variables that the command is started with."""
        given = self.seen_by(step)
        found = {name: given.values_of([name]) for name in given._exported}
        found.update({name: step.carried([word]) for name, word in step.command.env.items()})
        return {name: content for name, content in found.items() if any(e.leaks for e in content)}

    def traced(self, step: Step) -> Content:
        """What `set -x` prints of the command."""
        shells = [name for name in step.command.wrappers if name.endswith("sh")]
        is_on = "x" in self._options or any(f"{name} -x" in step.flow.text for name in shells)
        if not is_on or any(each.fd == 2 and each.writes for each in step.command.redirects):
            return []
        content = step.carried([*step.args, *step.command.env.values()])
        if step.name in ("source", "."):
            content += step.files(step.args[:1])
        return [excerpt for excerpt in content if excerpt.leaks]

    def run_builtin(self, step: Step) -> Content:
        name, args = step.name, step.args
        operands = [word for word in args if not word.startswith(("-", "+"))]
        if name in ("source", "."):
            self.load(step.input(args[:1]), export=False)
        elif name == "unset":
            self._values = {k: v for k, v in self._values.items() if k not in operands}
        elif name == "set" and args:
            self._set_options(args)
        elif name in ("env", "printenv"):
            return self._in_environment(step, operands)
        elif operands and "-p" not in args:
            # `NAME=$(...)` is followed by the shell evaluator; a bare `$(...)` sets many names.
            bare = [word for word in operands if not word.partition("=")[0].isidentifier()]
            exports = name == "export" or "-x" in args or "export" in operands[0]
            self.load(_sources(step.carried(operands if name == "eval" else bare), step), exports)
            self._exported.update(word for word in operands if exports)
        else:
            wanted = self._exported if name == "export" or "-x" in args else self._values
            return [_line(key, e) for key in operands or wanted for e in self.values_of([key])]
        return []

    def _in_environment(self, step: Step, operands: list[Word]) -> Content:
        given = self.environment(step)
        if step.name == "env":
            return [_line(key, e) for key in given for e in given[key]] + step.carried(step.args)
        return [_line(key, e) for key in operands or given for e in given.get(key, ())]

    def _set_options(self, args: list[Word]) -> None:
        long_names = {"allexport": "a", "xtrace": "x", "verbose": "x"}
        for word, following in zip(args, [*args[1:], ""]):
            letters = set(word[1:].replace("v", "x")) | {long_names.get(following, "")}
            if word.startswith("-"):
                self._options |= letters
            elif word.startswith("+"):
                self._options -= letters


def _sources(content: Content, step: Step) -> Content:
    """Text that cannot be followed, as after `xargs`, stands for the whole of its file."""
    return [e if e.lines is not None else Excerpt.of(e.path, step.project) for e in content]


def _line(name: str, excerpt: Excerpt) -> Excerpt:
    if excerpt.lines is None or excerpt.is_whole:
        return Excerpt(excerpt.path, [f"{name}=secret value"], ["secret value"])
    return excerpt.narrowed([f"{name}={' '.join(excerpt.lines)}"])
