"""PowerShell's cmdlets and their aliases."""

# ruff: noqa: SIM905
from __future__ import annotations

import glob
import re
from typing import TYPE_CHECKING

from block_secret_files import searching
from block_secret_files.project import ARCHIVE, CHANGE, COPY, DELETE, MOVE
from hookkit.secrets.names import file_name

if TYPE_CHECKING:
    from block_secret_files.shell.step import Content, Step

_READERS = "get-content gc cat type format-hex fhx import-csv more".split()
_PASSERS = (
    "select-object select where-object where ? foreach-object % sort-object sort out-string "
    "out-host write-host format-list fl format-table ft convertfrom-json convertto-json "
    "convertfrom-stringdata"
).split()
_ACTIONS = {
    **dict.fromkeys("set-content sc add-content ac out-file clear-content clc".split(), CHANGE),
    **dict.fromkeys("tee-object tee new-item ni set-clipboard".split(), CHANGE),
    **dict.fromkeys("remove-item ri rm del erase rd rmdir".split(), DELETE),
    **dict.fromkeys("move-item mi mv move rename-item rni ren".split(), MOVE),
    **dict.fromkeys("copy-item cpi cp copy".split(), COPY),
    "compress-archive": ARCHIVE,
}
_VALUED = (
    "path literalpath filepath destination destinationpath newname value pattern encoding "
    "totalcount tail head first itemtype context filter include exclude erroraction"
).split()
_ONLY_IF_MISSING = re.compile(r"(?i)(?:-not|!)\s*\(\s*Test-Path")
_DOT_NET = re.compile(r"(?i)::(Read|Write|Append|Delete|Copy|Move)\w*\(\s*[\"']([^\"']+)")


def cmdlet(step: Step) -> Content | None:
    """None for a program that is no cmdlet."""
    name = step.name
    if "::" in step.command.source and (call := _DOT_NET.search(step.command.source)):
        if call[1].lower() != "read":
            step.writes([call[2]])
        return step.files([call[2]])
    named, rest = _parameters(step)
    if name in ("select-string", "sls", "findstr"):
        pattern = named.get("pattern") or [rest.pop(0) if rest else ""]
        content = step.input(_paths(step, named, rest))
        regex = None if "notmatch" in named else searching.compiled("|".join(pattern), flags=re.I)
        shown = [searching.matching(e, regex, with_context="context" in named) for e in content]
        return [] if "quiet" in named else shown
    if name in _READERS:
        return step.input(_paths(step, named, rest))
    if name in _PASSERS:
        return [excerpt.scrambled() for excerpt in step.input() + step.carried(step.args)]
    if name not in _ACTIONS:
        return None
    if not step.command.certain and _ONLY_IF_MISSING.search(step.flow.text):
        return []
    if "whatif" not in named and (name not in ("new-item", "ni") or "force" in named):
        _act(step, _ACTIONS[name], named, rest)
    return []


def _act(step: Step, action: str, named: dict[str, list[str]], rest: list[str]) -> None:
    if action == CHANGE:
        step.writes(_paths(step, named, rest[:1]))
        step.forbid(COPY, [e.path for e in step.input() + step.carried(step.args) if e.leaks])
        return
    targets = [
        w for key in ("destination", "destinationpath", "newname") for w in named.get(key, ())
    ]
    if action != DELETE and not targets and rest[0 if "path" in named else 1 :]:
        targets = [rest.pop()]
    sources = _paths(step, named, rest)
    step.forbid(action, [path for word in sources for path in step.secrets_under(word)])
    step.writes([*targets, *(f"{to}/{file_name(word)}" for to in targets for word in sources)])


def _parameters(step: Step) -> tuple[dict[str, list[str]], list[str]]:
    """The named parameters, by their full names, and the positional ones."""
    named: dict[str, list[str]] = {}
    rest: list[str] = []
    words = iter(step.args)
    for word in words:
        if word.startswith("-") and word[1:].isalpha():
            key = word[1:].lower()
            full = next((each for each in _VALUED if key[2:] and each.startswith(key)), None)
            named[full or key] = [next(words, "")] if full else []
        else:
            rest.append(word)
    return named, rest


def _paths(step: Step, named: dict[str, list[str]], rest: list[str]) -> list[str]:
    """A cmdlet expands wildcards itself, and takes files from `Get-ChildItem` in a pipe."""
    given = [word for key in ("path", "literalpath", "filepath") for word in named.get(key, ())]
    words = given + rest
    for feeder in step.command.feeders:
        if feeder.name.lower() in ("get-childitem", "gci", "ls", "dir", "get-item", "gi"):
            words += [word for word in feeder.args if word[:1] != "-"]
    paths: list[str] = []
    for word in words:
        pattern = step.path(word) if "*" in word else None
        dotted = "/.".join(pattern.rsplit("/", 1)) if pattern else ""
        paths += glob.glob(pattern) + glob.glob(dotted) if pattern else [word]
    return paths
