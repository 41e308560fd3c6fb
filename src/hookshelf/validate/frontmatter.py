"""Reads the YAML at the top of a skill, command or agent, as forgivingly as Claude Code does."""

import json
import re
from collections.abc import Generator
from pathlib import Path

from ruamel.yaml import YAML
from ruamel.yaml.constructor import DuplicateKeyError
from ruamel.yaml.error import YAMLError

from hookshelf.findings import Finding, Location, error
from hookshelf.validate.documents import Keys, Node, check_size

_BLOCK = re.compile(r"---[ \t]*\n(.*?)^---[ \t]*$", re.DOTALL | re.MULTILINE)
_UNQUOTED = re.compile(r"""^([\w-]+): +((?!["'|>]).*(?:[{}\[\]*&#!|>%@`]|: ).*)$""", re.MULTILINE)


def load_frontmatter(file: Path, text: str) -> Generator[Finding, None, Node | None]:
    """Its fields, which are none without frontmatter; or None after saying what is wrong."""
    block = _BLOCK.match(text)
    lost = "so its name, description and settings are lost"
    if block is None:
        if not re.match(r"\s*---[ \t]*\n[\w-]+:", text):
            return Node({}, file, lambda _: 1)
        problem = f"Claude Code does not find the frontmatter, {lost}."
        fix = "Put `---` on the very first line, and again after the last field."
        yield error(Location(file, 1), "frontmatter", problem, fix)
        return None
    try:
        fields = _parse(block[1])
        check_size(fields)
    except (YAMLError, ValueError, TypeError, RecursionError) as fault:
        mark = getattr(fault, "problem_mark", None)
        cause = getattr(fault, "problem", fault)
        effect = "so one value is dropped" if isinstance(fault, DuplicateKeyError) else lost
        problem = f"The frontmatter is not valid YAML ({cause}), {effect}."
        fix = "Give each field once, and quote a value that holds a colon."
        yield error(Location(file, mark.line + 2 if mark else 1), "frontmatter", problem, fix)
        return None
    return Node({} if fields is None else fields, file, lambda keys: _line_of(block[1], keys))


def _parse(block: str) -> object:
    try:
        return YAML(typ="safe").load(block)
    except YAMLError:
        # Claude Code tries again with the doubtful values quoted and tabs as spaces.
        quoted = _UNQUOTED.sub(lambda field: f"{field[1]}: {json.dumps(field[2])}", block)
        return YAML(typ="safe").load(quoted.replace("\t", "  "))


def _line_of(block: str, keys: Keys) -> int:
    position = 0
    for key in keys:
        if found := re.compile(rf"(?m)^[ -]*{re.escape(str(key))}:").search(block, position):
            position = found.start()
    return block.count("\n", 0, position) + 2
