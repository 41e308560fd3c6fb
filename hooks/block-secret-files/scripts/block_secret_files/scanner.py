"""Finds the secrets in text that is on its way to the model."""

# ruff: noqa: SIM905
from __future__ import annotations

from block_secret_files import inventory
from block_secret_files.project import FOLDER, LISTED, TooMuchToCheck, file_type
from hookkit.secrets import names, values
from hookkit.secrets.formats import count_candidates, find_formats
from hookkit.secrets.kinds import read_text
from hookkit.secrets.known import KnownValues
from hookkit.system import getenv, native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Iterator

    from block_secret_files.project import Project
    from hookkit.secrets.formats import Span

_MAX_NAMED = 300
# A possible token is a step, and so is a stretch searched. A line or a value found is two.
_MAX_STEPS = 400_000
_SEARCHED_PER_STEP = 5000
_MAX_PATH = 300
_DELIMITERS = str.maketrans(dict.fromkeys("\"'`=:;,()<>|&[]{}", " "))
# Most of the names of secret files hold one of these.
_HINTS = ".env .pem .key .tf .vars npmrc pypirc netrc secret credential".split()
_SECRET_VARIABLES = ("TOKEN", "SECRET", "PASSWORD", "API_KEY", "ACCESS_KEY", "PRIVATE_KEY")


def path_words(text: str) -> list[str]:
    """What may be a path in a command or a tool's input, found without parsing it."""
    words = dict.fromkeys(text[:100_000].translate(_DELIMITERS).split())
    return [word for word in words if len(word) < _MAX_PATH and word[0] != "-"][:_MAX_NAMED]


class Scanner:
    """Knows the values in the secret files, also in those that the call or its output names."""

    def __init__(self, project: Project, call: list[str], output: str) -> None:
        self.known = KnownValues()
        words = [*call, *path_words("\n".join(call))]
        hinted = _hinted_paths(output)
        named = _named_paths(project, words) + [project.absolute(path) for path in hinted]
        self._exempt = list(filter(project.exempts, named))
        secret, private = inventory.sources(project, named)
        for path in secret:
            kind = str(project.kind(path))
            self.known.add_file(path, names.SECRETS if kind == LISTED else kind)
        self.known.add(_private_values(project, private) if private else ())
        self.known.add(_secret_variables())
        is_bare_history = _is_bare_history(words, output)
        if len(output) > _MAX_STEPS // 2:
            by_line = hinted or is_bare_history or "PRIVATE KEY" in output
            pieces = output.count("\n") + output.count("=") if by_line else 0
            _limit(count_candidates(output) + 2 * pieces)
        if hinted or is_bare_history:
            from block_secret_files import quoted_files

            self.known.add(quoted_files.values_in_quoted_files(output, hinted, project))
            self.known.add(quoted_files.values_in_bare_history(output) if is_bare_history else ())
        _limit(len(self.known.names) * len(output) // _SEARCHED_PER_STEP)

    def find(self, text: str) -> list[Span]:
        """Real values come first, so that a mask has the key's name and not its format's."""
        return [*self._values(text), *self._formats(text)]

    def find_grave(self, text: str) -> list[Span]:
        """Those worth a stop. Tests make up web tokens and short passwords all the time."""
        formats = [
            (start, end, name)
            for start, end, name in self._formats(text)
            if name != "jwt" and (name != "url-password" or end - start >= 12)
        ]
        return [*self._values(text), *formats]

    def _values(self, text: str) -> Iterator[Span]:
        for count, span in enumerate(self.known.find(text)):
            _limit(2 * count)
            yield span

    def _formats(self, text: str) -> list[Span]:
        exempt = "\n".join(map(read_text, self._exempt))
        return [span for span in find_formats(text) if text[span[0] : span[1]] not in exempt]


def _private_values(project: Project, paths: list[str]) -> list[tuple[str, str]]:
    from block_secret_files.private_settings import values_in

    return [pair for path in paths if not project.exempts(path) for pair in values_in(path)]


def _secret_variables() -> Iterator[tuple[str, str]]:
    """Claude Code's environment, which `env` prints, is where the user's other keys are."""
    keys = [k.decode("ascii", "replace") if isinstance(k, bytes) else k for k in native.environ]
    for name in [key for word in _SECRET_VARIABLES for key in keys if word in key]:
        for value in values.secret_parts(name, getenv(name) or "", names.SETTINGS):
            yield name, value


def _named_paths(project: Project, words: list[str]) -> list[str]:
    named = [project.absolute(word) for word in words if 0 < len(word) < _MAX_PATH]
    folders = [path for path in named if file_type(path) == FOLDER][:10]
    return named + [path for each in folders for path in inventory.candidates_in(project, each)]


def _is_bare_history(words: list[str], output: str) -> bool:
    """Whether this is `git log` in a form that does not tell which file a line is from."""
    if "git" not in words or "log" not in words or "=" not in output:
        return False
    return "\n+++ " not in output or any("-word" in word for word in words)


def _limit(steps: int) -> None:
    if steps > _MAX_STEPS:
        raise TooMuchToCheck


def _hinted_paths(output: str) -> list[str]:
    hints = [hint for hint in _HINTS if hint in output]
    words = set(output.split()) if hints else ()
    text = "\n".join([word for hint in hints for word in words if hint in word][:20_000])
    parts = {part for part in text.translate(_DELIMITERS).split() if len(part) < _MAX_PATH}
    likely = (part for part in parts if names.kind_by_name(part) not in (None, names.DOCUMENT))
    return [part for part in likely if not _is_code(part)][:_MAX_NAMED]


def _is_code(word: str) -> bool:
    return "process.env" in word or "meta.env" in word or not ("." in word or "/" in word)
