"""One command, with the means to ask what its words name and what flows into it."""

from __future__ import annotations

from block_secret_files import inventory
from block_secret_files.excerpt import Excerpt
from block_secret_files.project import CHANGE, FOLDER, LINK, Refused, file_type
from hookkit.secrets import names, search
from hookkit.shell.model import Word
from hookkit.shell.paths import absolute
from hookkit.system import getenv

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Iterable, Iterator, Sequence

    from block_secret_files.shell.flow import Flow
    from hookkit.shell import Command

    Content = list[Excerpt]


class Step:
    def __init__(self, command: Command, flow: Flow) -> None:
        self.command = command
        self.flow = flow
        self.project = flow.project
        self.name = command.name.lower() if flow.is_powershell else command.name
        self.args = command.args
        self.cwd = command.cwd

    def path(self, word: str) -> str | None:
        if self.flow.is_powershell and getattr(word, "known", True):
            word = word.replace("\\", "/")
        return absolute(word, self.cwd) if word else None

    def values_of(self, *options: str, before: int | None = None) -> list[str]:
        """What follows these options, after a space or `=`, whatever other options there are."""
        args = self.args[:before]
        pairs = zip(args, [*args[1:], ""])
        return [w.partition("=")[2] or then for w, then in pairs if w.partition("=")[0] in options]

    def secrets(self, words: Iterable[str]) -> list[str]:
        """The secret files that the words name."""
        paths = (path for word in words for path in self._paths(word))
        return [path for path in paths if self.project.kind(path)]

    def secrets_under(self, word: str, follow_links: bool = False) -> Iterator[str]:
        """The same for a word that may be a folder. A link to a secret holds none itself."""
        for path in self._paths(word):
            is_folder = file_type(path, follow_links or word.endswith(("/", "/."))) == FOLDER
            if is_folder and search.SKIPPED.isdisjoint(path.split("/")[-2:]):
                found = list(inventory.under(self.project, path))
            else:
                found = [path] if self.project.kind(path) else []
            yield from (p for p in found if follow_links or file_type(p, False) != LINK)

    def forbid(self, action: str, paths: Iterable[str]) -> None:
        for path in paths:
            raise Refused(action, path)

    def writes(self, words: Iterable[str]) -> None:
        self.forbid(CHANGE, self.secrets(words))

    def files(self, words: Iterable[str]) -> Content:
        """The text of these files, and of any `<(...)` among them."""
        content: Content = []
        for word in words:
            if word.startswith("/dev/fd/") and isinstance(word, Word):
                content += self.flow.printed_by(word.sources)
            else:
                content += [Excerpt.of(path, self.project) for path in self.secrets([word])]
        return content

    def input(self, operands: Sequence[str] = ()) -> Content:
        """What a filter reads: its files, or else its standard input."""
        content = self.files(operands)
        if operands and not {"-", "/dev/stdin"}.intersection(operands):
            return content
        content += self.flow.printed_by(self.command.feeders)
        content += self.carried([self.command.stdin] if self.command.stdin else [])
        return content + self.files(r.target for r in self.command.redirects if r.reads)

    def carried(self, words: Iterable[Word]) -> Content:
        """The secret values that are in the words themselves."""
        content: Content = []
        for part in (part for word in words for part in word.parts or (word,)):
            variables = self.flow.variables
            if not (part.known or _hides_value(part) or variables.key_names & {*part.variables}):
                content += self.flow.printed_by(part.sources)
                content += variables.seen_by(self).values_of(part.variables)
        return content

    def _paths(self, word: str) -> list[str]:
        if isinstance(word, Word) and len(word.variables) == 1 and not word.known:
            name = word.variables[0]
            word = (word in (f"${name}", f"${{{name}}}") and getenv(name)) or word
        path = self.path(word)
        return [path] if path else self._guesses(word)

    def _guesses(self, word: str) -> list[str]:
        """For `$ROOT/.env`, the known secret files that fit the part which can be read."""
        parts = getattr(word, "parts", ()) or (word,)
        pattern = "".join(part if getattr(part, "known", True) else "*" for part in parts)
        pattern = pattern.replace("\\", "/").rpartition("../")[2]
        if names.kind_by_name(pattern.replace("*", "x")) in (None, names.DOCUMENT):
            return []
        from fnmatch import fnmatchcase

        folder = "" if pattern.startswith(("*", "/")) else f"{self.cwd or '*'}/"
        known = inventory.secret_files(self.project)
        return [path for path in known if fnmatchcase(path, folder + pattern)]


def _hides_value(part: Word) -> bool:
    """`${#KEY}` is a length, `${KEY:+set}` a flag, and `${KEY:0:4}` too little to use."""
    if not part.startswith("${"):
        return False
    _, _, operation = part[2:-1].partition(":")
    count = operation.rpartition(":")[2].strip(" -()")
    is_few = count.isdigit() and int(count[:9]) <= 8 and (":" in operation or " -" in operation)
    return part.startswith("${#") or operation.startswith("+") or is_few
