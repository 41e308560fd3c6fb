"""JSON files whose values know their lines."""

import codecs
import json
import re
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from hookshelf.findings import Finding, Location, error

Keys = tuple[str | int, ...]
Result = TypeVar("Result")
MAX_BYTES = 5_000_000
MAX_DEPTH = 100
MAX_VALUES = 500_000
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[\[\]{},\n]|[^\s"\[\]{},:]+')


@dataclass(slots=True)
class Node:
    """A value in a file. Asking for what is missing or mistyped gives an empty answer, since the
    schemas report that."""

    value: Any
    file: Path
    line_of: Callable[[Keys], int]
    keys: Keys = ()

    @property
    def where(self) -> Location:
        return Location(self.file, self.line_of(self.keys))

    @property
    def text(self) -> str:
        return self.value if isinstance(self.value, str) else ""

    @property
    def number(self) -> float | None:
        return self.value if type(self.value) in (int, float) else None

    def __getitem__(self, key: str | int) -> "Node":
        if isinstance(self.value, dict):
            value = self.value.get(key)
        else:
            value = self.value[key] if isinstance(self.value, list) and type(key) is int else None
        return Node(value, self.file, self.line_of, (*self.keys, key))

    def __contains__(self, key: str | int) -> bool:
        return isinstance(self.value, dict) and key in self.value

    def members(self) -> dict[str, "Node"]:
        return {key: self[key] for key in self.value} if isinstance(self.value, dict) else {}

    def elements(self) -> list["Node"]:
        return [self[i] for i in range(len(self.value))] if isinstance(self.value, list) else []

    def one_or_many(self) -> list["Node"]:
        if self.value is None:
            return []
        return self.elements() if isinstance(self.value, list) else [self]


def absent(file: Path) -> Node:
    return Node(None, file, lambda _: 0)


def result_of(check: Generator[Finding, None, Result]) -> Result:
    """What a check returns, without its findings."""
    try:
        while True:
            next(check)
    except StopIteration as end:
        result: Result = end.value
        return result


def read_text(file: Path) -> Generator[Finding, None, str | None]:
    """The file's text without a byte order mark, or None after saying why there is none."""
    try:
        if not file.is_file() or file.stat().st_size > MAX_BYTES:
            raise OSError(0, "it is not a plain file of at most 5 MB")
        return file.read_text(encoding="utf-8-sig")
    except OSError as fault:
        problem = f"The file cannot be read: {fault.strerror}."
        yield error(Location(file), "unreadable", problem, "Replace it with a readable file.")
    except UnicodeDecodeError as fault:
        where = Location(file, fault.object.count(b"\n", 0, fault.start) + 1)
        yield error(where, "encoding", "The file is not UTF-8 text.", "Save it as UTF-8.")
    return None


def load_json(file: Path, *, bom_is_fatal: bool = True) -> Generator[Finding, None, Node]:
    """The file's content. Its value is None if it cannot be used, and a finding says why."""
    text = yield from read_text(file)
    if text is None:
        return absent(file)
    if bom_is_fatal and file.read_bytes().startswith(codecs.BOM_UTF8):
        problem = "The file starts with a byte order mark, so Claude Code cannot parse it."
        yield error(Location(file, 1), "json", problem, "Save it as UTF-8 without a BOM.")
    repeats: list[bool] = []

    def as_dict(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        members = dict(pairs)
        repeats.append(len(members) < len(pairs))
        return members

    try:
        value = json.loads(text, object_pairs_hook=as_dict, parse_constant=_refuse)
        if value is None:
            raise ValueError("it must hold an object or a list")
        check_size(value)
    except (ValueError, RecursionError) as fault:
        where = Location(file, getattr(fault, "lineno", 1))
        problem = f"The file is not valid JSON, so none of it loads: {fault}."
        fix = "JSON needs double quotes, and allows no comment and no comma before ] or }."
        yield error(where, "json", problem, fix)
        return absent(file)
    if any(repeats):
        yield from _repeated_keys(file, text)
    lines = cache(lambda: dict(_places(text)))
    return Node(value, file, lambda keys: _nearest(lines(), keys))


def _refuse(constant: str) -> None:
    raise ValueError(f"{constant} is not a JSON value")


def check_size(value: object) -> None:
    """Raises ValueError past a limit. A few lines of YAML aliases can stand for endless values."""
    pending = [(value, 0)]
    for _ in range(MAX_VALUES):
        if not pending:
            return
        item, depth = pending.pop()
        if depth > MAX_DEPTH:
            break
        if isinstance(item, dict | list):
            children = item.values() if isinstance(item, dict) else item
            pending += [(child, depth + 1) for child in children]
    raise ValueError(f"it has more than {MAX_DEPTH} levels or {MAX_VALUES:,} values")


def _nearest(lines: dict[Keys, int], keys: Keys) -> int:
    return lines[keys] if keys in lines else _nearest(lines, keys[:-1]) if keys else 1


def _repeated_keys(file: Path, text: str) -> Iterator[Finding]:
    seen: dict[Keys, int] = {}
    inside: Keys | None = None
    for keys, line in _places(text):
        if keys in seen and (inside is None or keys[: len(inside)] != inside):
            inside = keys
            problem = f"`{keys[-1]}` is given twice, so the one on line {seen[keys]} is dropped."
            yield error(Location(file, line), "duplicate-key", problem, "Merge the two.")
        seen[keys] = line


def _places(text: str) -> Iterator[tuple[Keys, int]]:
    """The line on which each member and element of valid JSON starts."""
    keys: list[str | int] = []
    line, starting = 1, False
    for token in _TOKEN.findall(text):
        if token == "\n":
            line += 1
            continue
        if token in "]}":
            keys.pop()
        elif starting:
            keys[-1] = keys[-1] + 1 if isinstance(keys[-1], int) else json.loads(token)
            yield tuple(keys), line
        if token in "[{":
            keys.append(-1 if token == "[" else "")
        starting = token in "[{,"
