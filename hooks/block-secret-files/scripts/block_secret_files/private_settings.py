"""Credentials in settings files that have ordinary names but are not shared.

Those are the files that git ignores, and those of the user's tools. Their values are masked. The
files are not refused, because Claude has good reasons to read and edit the rest of them.
"""

# ruff: noqa: SIM905
from __future__ import annotations

from hookkit.secrets import names, search, values
from hookkit.secrets.kinds import read_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Iterator

    from block_secret_files.project import Project

_DATA_ENDINGS = "json jsonc yaml yml toml ini cfg conf config xcconfig properties xml hcl".split()
_CODE_ENDINGS = ["", *"py php js ts rb exs sh ps1".split()]
_SETTINGS_WORDS = ("conf", "settings", "local")
_MAX_BYTES = 32_000
_MAX_OPENED = 2000
_MAX_KEPT = 50
_SHORTEST = 10


def find(project: Project, seconds: float) -> list[str]:
    paths = [*_ignored(project.top, seconds), *_of_tools(project.home)]
    opened = [path for path in paths if _is_settings(path)][:_MAX_OPENED]
    return [path for path in opened if values_in(path) and not project.kind(path)][:_MAX_KEPT]


def values_in(path: str) -> list[tuple[str, str]]:
    """Only what no word, cache key or line of code could be taken for."""
    text = read_text(path, _MAX_BYTES)
    return [
        (name, value)
        for name, value in values.secrets_in(text, path, names.SETTINGS)
        if (_names_a_secret(name) or f":{value}@" in text) and _is_distinctive(value)
    ]


def _names_a_secret(name: str) -> bool:
    return name.lower() not in ("key", "keys") and "/" not in name and values.is_secret_name(name)


def _is_distinctive(value: str) -> bool:
    is_one_word = len(value) >= _SHORTEST and set(" ([").isdisjoint(value)
    return is_one_word and any(map(str.isdigit, value)) and not values.is_weak(value)


def _ignored(top: str, seconds: float) -> list[str]:
    """`--directory` leaves out what is inside an ignored folder, which is mostly build output."""
    from hookkit import git

    question = "ls-files -z --others --ignored --exclude-standard --directory".split()
    try:
        listed = git.output(top, *question, timeout=seconds).split("\0")
    except TimeoutError:
        return []
    return [f"{top}/{path}" for path in listed if path and not path.endswith("/")]


def _of_tools(home: str) -> Iterator[str]:
    hidden = [name for name in search.names_in(home) if name[0] == "." and name != ".config"]
    for name in [*hidden, *(f".config/{tool}" for tool in search.names_in(f"{home}/.config"))]:
        if name not in search.SKIPPED:
            yield f"{home}/{name}"
            yield from (f"{home}/{name}/{file}" for file in search.names_in(f"{home}/{name}"))


def _is_settings(path: str) -> bool:
    name = names.file_name(path).lower()
    ending = names.ending_of(name)
    is_telling = name.startswith(".") or any(word in name for word in _SETTINGS_WORDS)
    is_settings = ending in _DATA_ENDINGS or (is_telling and ending in _CODE_ENDINGS)
    return is_settings and not names.is_template(name)
