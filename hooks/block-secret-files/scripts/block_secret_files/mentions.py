"""Prompts that bring in text which nobody typed: an `@` mention, or a monitor's line."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Iterator

from block_secret_files import NAME, conversation
from block_secret_files.project import FILE, MAX_PATHS, file_type
from block_secret_files.scanner import Scanner
from hookkit.replies import deny
from hookkit.secrets.kinds import read_text
from hookkit.secrets.search import names_in
from hookkit.text import listing

if TYPE_CHECKING:
    from block_secret_files.project import Project
    from hookkit.payloads import Payload
    from hookkit.replies import Reply

_MENTION = re.compile(r'(?<![\w@])@(?:"([^"\n]{1,1000})"|((?:\\ |\S){1,1000}))')
_TRAILING = re.compile(r"\W{1,20}$")


def stop_mentions(prompt: str, project: Project) -> Reply | None:
    texts = _mentions(prompt, project)
    if len(texts) > MAX_PATHS:
        return deny(f"{NAME}: this prompt has too many @ mentions to check. Put it in a file.")
    paths = list(dict.fromkeys(_files(texts, project)))
    if not paths:
        return None
    scanner = Scanner(project, paths, "")
    for path in paths:
        name = project.shown(path)
        if kind := project.kind(path):
            return deny(
                f"{NAME}: @{name} would send a secret file ({kind}) to the model. Name it "
                "without the @, and Claude can learn its key names but not their values."
            )
        spans = [] if project.exempts(path) else scanner.find(read_text(path))
        if spans:
            held = listing(list(dict.fromkeys(span[2] for span in spans)))
            return deny(
                f"{NAME}: @{name} would send {held} to the model, since a mention is not masked. "
                "Name the file without the @, and Claude will read it with the values masked."
            )
    return None


def stop_notification(event: Payload, prompt: str, project: Project) -> Reply | None:
    names = conversation.unsent(event, prompt, Scanner(project, [], prompt).find_grave(prompt))
    if not names:
        return None
    return deny(
        f"{NAME}: a background task's message held {listing(names)}, so Claude did not get it."
    )


def _mentions(prompt: str, project: Project) -> list[str]:
    """A pasted log is full of `@`. Only what starts like something on the disk is looked up."""
    nearby = (name.partition(" ")[0].lower() for name in names_in(project.cwd))
    starts = ("/", "\\", "~", ".", *nearby)
    texts = {quoted or bare for quoted, bare in _MENTION.findall(prompt)}
    return [text for text in texts if text.lower().startswith(starts) or text[1:2] == ":"]


def _files(texts: list[str], project: Project) -> Iterator[str]:
    for text in texts:
        text = text.replace("\\ ", " ")
        for spelling in (text, _TRAILING.sub("", text), text.partition("#")[0]):
            if file_type(project.absolute(spelling)) == FILE:
                yield project.absolute(spelling)
