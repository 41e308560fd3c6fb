"""The `run` field: a simple command as text, and the parts of it that are only mentions."""

from __future__ import annotations

from hookkit.shell import commands_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, List, Mapping, Tuple

    from hookkit.shell import Command

    Spelling = Tuple[str, List[range]]

_PRINTERS = ("echo", "printf", "write-host", "write-output")
_SEARCHERS = ("grep", "egrep", "fgrep", "rg", "select-string")
_MESSAGE_OPTIONS = ("-m", "-am", "--message", "--title", "--body", "--grep")


def runs_of(event: Mapping[str, Any]) -> list[list[Spelling]]:
    """Each command's spellings. A rule means the same in any folder, so `cd` may always work."""
    runs = []
    for command in commands_of({**event, "cwd": None}):
        if command.name in ("cd", "pushd"):
            command.succeeds = None
        runs.append(_expanded(command) + _as_written(command))
    return runs


def _as_written(command: Command) -> list[Spelling]:
    """So that a rule can name `~`, `*` or `$HOME`. Mentions cannot be located in this text."""
    source = command.source
    hides_text = any(sign in source for sign in ("$(", "`", "<<", '="', "='"))
    if hides_text or any(_is_mention(command, n) for n in range(1, len(command.words))):
        return []
    if command.wrappers and ("'" in source or '"' in source):
        return []
    words = source.replace('"', "").replace("'", "").split()
    program = words.index(command.name) if command.name in words else 0
    return [(" ".join(words[start:]), []) for start in {0, program}]


def _expanded(command: Command) -> list[Spelling]:
    """With and without the program's folder, each of its wrappers and its redirections."""
    args = [(str(word), _is_mention(command, n)) for n, word in enumerate(command.args, 1)]
    redirects = [
        (str(word), False)
        for redirect in command.redirects
        if redirect.writes or redirect.reads
        for word in (redirect.operator, redirect.target)
    ]
    programs = dict.fromkeys((command.name, *command.words[:1]))
    wrappers = command.wrappers
    return [
        _joined([(word, False) for word in (*wrappers[start:], program)] + rest)
        for start in range(len(wrappers) + 1)
        for program in programs
        for rest in ([args, args + redirects] if redirects else [args])
    ]


def _is_mention(command: Command, index: int) -> bool:
    word, name = command.words[index], command.name.lower()
    if name in _PRINTERS or len(word.split(None, 1)) > 1:
        return True
    if name in _SEARCHERS:
        return word is next((arg for arg in command.words[1:20] if arg[:1] != "-"), None)
    return name in ("git", "gh") and command.words[index - 1] in _MESSAGE_OPTIONS


def _joined(words: list[tuple[str, bool]]) -> Spelling:
    mentions, position = [], 0
    for word, is_mention in words:
        if is_mention:
            mentions.append(range(position, position + len(word)))
        position += len(word) + 1
    return " ".join(word for word, _ in words), mentions
