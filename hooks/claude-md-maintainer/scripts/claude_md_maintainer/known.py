"""Whether the project's instruction files already say what a lesson teaches."""

from __future__ import annotations

import os

from claude_md_maintainer.lessons import COMMAND, SEARCH, Lesson
from claude_md_maintainer.signals.wording.sentences import FILLERS
from claude_md_maintainer.tables import word_set
from hookkit import files, places

_FILES = ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md", "AGENTS.md")
_MAX_BYTES = 1 << 20
_MAX_FILES = 100
_NEGATIONS = {"not", "never", "dont", "avoid", "stop", "instead", "rather"}
_SMALL_WORDS = word_set(
    "no nope nee nein non actually wrong please always we you i use uses using used the a an to "
    "in of for is are it its this that here our and with do should must from now on remember told "
    "pls plz said as again already project repo than just only so gebruik gebruiken"
)


class Instructions:
    def __init__(self, project: str) -> None:
        lines = [line for text in _texts(project) for line in text.lower().splitlines()]
        self._lines = [f" {' '.join(_words(line))} " for line in lines if line.strip()]

    def say(self, lesson: Lesson) -> bool:
        subject = lesson.subject.lower()
        if lesson.kind == COMMAND:
            subject = subject.partition(" 2>")[0].partition(" | ")[0]
        words = _words(subject)
        if lesson.kind in (COMMAND, SEARCH):
            return any(f" {' '.join(words)} " in line for line in self._lines)
        wanted, unwanted = _stance(words)
        sought = wanted or unwanted
        # "Use npm, not pnpm" has the words of "use pnpm, not npm", and says the opposite.
        return bool(sought) and any(
            sought <= _stance(line.split())[0 if wanted else 1]
            for line in self._lines
            if all(word in line for word in sought)
        )


def _words(text: str) -> list[str]:
    """Clause ends stay, as words of their own."""
    text = text.replace("'", "").replace("\u2019", "").replace("`", " ")
    for end in (". ", ", ", "; "):
        text = f"{text} ".replace(end, " , ")
    words = " ".join(word.strip('*"():!') for word in text.split())
    return words.strip(", ").split()


def _stance(words: list[str]) -> tuple[set[str], set[str]]:
    """The words of what is asked for, and of what is ruled out."""
    wanted: set[str] = set()
    unwanted: set[str] = set()
    side = wanted
    for word in words:
        if word == ",":
            side = wanted
        elif word in _NEGATIONS:
            side = unwanted
        elif word not in _SMALL_WORDS and f" {word} " not in FILLERS and word != "-":
            side.add(word)
    return wanted, unwanted


def _texts(project: str) -> list[str]:
    """The files that Claude is given at the start, with those that they import."""
    paths = [os.path.join(project, name) for name in _FILES]
    paths.append(f"{places.claude_config()}/CLAUDE.md")
    for folder, _, names in os.walk(os.path.join(project, ".claude", "rules")):
        paths += [os.path.join(folder, name) for name in names if name.endswith(".md")]
    texts: list[str] = []
    for path in paths:
        try:
            texts.append(files.read_start(path, _MAX_BYTES).decode("utf-8-sig", "replace"))
        except (OSError, ValueError):
            continue
        if len(texts) == _MAX_FILES:
            break
        imports = (word[1:].rstrip(".,") for word in texts[-1].split() if word.startswith("@"))
        found = {os.path.join(os.path.dirname(path), os.path.expanduser(name)) for name in imports}
        paths += sorted(set(map(os.path.normpath, found)).difference(paths))
    return texts
