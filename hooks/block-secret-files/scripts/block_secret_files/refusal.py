"""Words a refusal so that Claude can go on: the key names, the template, and what to ask for."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from block_secret_files import NAME, responses
from block_secret_files.project import (
    ARCHIVE,
    CHANGE,
    COPY,
    FILE,
    LISTED,
    SHOW,
    STAGE,
    file_type,
)
from hookkit.replies import deny
from hookkit.secrets import kinds, names
from hookkit.secrets.readers import read_pairs
from hookkit.text import listing

if TYPE_CHECKING:
    from block_secret_files.project import Project, Refused
    from hookkit.replies import Reply

_MAX_KEYS = 40
_TEMPLATE_ENDINGS = ("example", "sample", "template", "dist", "defaults")
_ASSIGNED = re.compile(r"(?<![\w$-])([A-Z][A-Z0-9_]{1,60})=")
_ADVICE = {
    SHOW: "A program can load it unseen, and `grep -q` tells whether a key is set.",
    COPY: "If a copy is needed, ask the user to make it.",
    ARCHIVE: "Leave it out, as with `--exclude`.",
    STAGE: "Stage the other files by name, and list this one in .gitignore.",
}


def refuse(refused: Refused, project: Project, given: dict[str, Any]) -> Reply:
    path, action = refused.path, refused.action
    name, kind = project.shown(path), project.kind(path) or names.kind_by_name(path)
    lines = [f"{NAME}: this would {action} {name}, which is secret ({kind})."]
    if keys := _key_names(path, kind):
        lines.append(f"Its keys, without their values: {listing(keys, _MAX_KEYS)}.")
    if template := _template(path):
        lines.append(f"Its template, which you may read and edit: {project.shown(template)}.")
    if action == CHANGE and kind == names.DOTENV:
        wanted = ", ".join(f"`{key}=<value>`" for key in _keys_being_set(given) or ["NAME"])
        lines.append(f"Ask the user to add or change the line themselves: {wanted} in {name}.")
    else:
        lines.append(_ADVICE.get(action, "Ask the user to do this themselves."))
    if action == SHOW and kind == names.DOTENV:
        lines.append(f"If a key is missing, ask the user to add `NAME=<value>` to {name}.")
    return deny("\n".join(lines))


def _key_names(path: str, kind: str | None) -> list[str]:
    if kind in (names.KEY, names.STORE, names.BARE, LISTED):
        return []
    lines = kinds.read_text(path, 200_000).splitlines()
    text = "\n".join(line for line in lines if not line.lstrip().startswith("#"))
    is_set: dict[str, bool] = {}
    for key, value in read_pairs(text, path):
        is_padded_value = not value.strip("=") and not key.isupper() and not key.isalpha()
        if key != names.file_name(path) and not is_padded_value and _is_plain(key):
            is_set[key] = is_set.get(key, False) or bool(value)
    say_empty = kind == names.DOTENV
    return [f"{key} (empty)" if say_empty and not has else key for key, has in is_set.items()]


def _is_plain(key: str) -> bool:
    """Whether it reads like a name. A value that was misread as one must not be quoted."""
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", key)
    return (
        bool(re.fullmatch(r"[\w.-]{1,60}", key))
        and 0 < len(words) <= 8
        and len(key) > len(words) * 2 - 2
    )


def _template(path: str) -> str | None:
    folder = path[: len(path) - len(names.file_name(path))]
    stem, _, ending = path.rpartition(".")
    candidates = [
        candidate
        for word in _TEMPLATE_ENDINGS
        for candidate in (f"{path}.{word}", f"{stem}.{word}.{ending}")
    ]
    if names.kind_by_name(path) == names.DOTENV:
        candidates += [f"{folder}.env.{word}" for word in _TEMPLATE_ENDINGS]
    return next((each for each in candidates if file_type(each) == FILE), None)


def _keys_being_set(given: dict[str, Any]) -> list[str]:
    old: list[str] = []
    new: list[str] = []
    for text, key in responses.strings(given):
        (old if key == "old_string" else new).extend(
            text[:100_000].replace("\\n", "\n").split("\n")
        )
    found = _ASSIGNED.findall("\n".join(line for line in new if line not in old))
    return [key for key in dict.fromkeys(found) if _is_plain(key)][:8]
