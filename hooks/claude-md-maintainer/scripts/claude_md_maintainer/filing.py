"""Puts a session's lessons into the project's inbox: masked, new ones only, and out of git."""

from __future__ import annotations

import os

from claude_md_maintainer import INBOX, PLUGIN, inbox
from claude_md_maintainer.exclude import keep_out_of_git
from claude_md_maintainer.known import Instructions
from claude_md_maintainer.lessons import COMMAND, CORRECTION, Lesson, identity
from claude_md_maintainer.reminder import remind
from hookkit.secrets import mask
from hookkit.state import State
from hookkit.text import one_line, printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.replies import Reply

MAX_PER_STOP = 200
REMEMBERED = 2000


class CannotFile(Exception):
    """The message names the cause and the fix."""


def file_lessons(project: str, lessons: list[Lesson]) -> Reply | None:
    state = State(PLUGIN, project)
    # An entry that the user has deleted or reworded does not come back.
    filed = state.read("filed")
    lines = [line for line in _lines(project, lessons) if identity(line) not in filed]
    if not lines or not os.path.isdir(project):
        return remind(project)
    path = os.path.join(project, INBOX)
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        if os.path.islink(path):
            raise CannotFile(f"{INBOX} is a link, so nothing is written to it. Remove it.")
        if not keep_out_of_git(path):
            raise CannotFile(
                f"nothing is collected, because git would commit {INBOX}. Run"
                f" `git rm --cached {INBOX}`, or drop the .gitignore line that lets it in."
            )
        inbox.append(path, lines)
    except OSError as error:
        raise CannotFile(
            f"{INBOX} cannot be written ({error.strerror or 'timed out'})."
            " Make it a writable file, and the lessons of this session will follow."
        ) from None
    state.write("filed", dict.fromkeys([*filed, *map(identity, lines)][-REMEMBERED:]))
    return remind(project)


def _lines(project: str, lessons: list[Lesson]) -> list[str]:
    instructions = Instructions(project)
    distinct = {(lesson.kind, lesson.subject): lesson for lesson in lessons}
    lines = []
    for lesson in list(distinct.values())[-MAX_PER_STOP:]:
        limit = 500 if lesson.kind == CORRECTION else 300
        subject = _quotable(lesson.subject, project, limit)
        detail = _quotable(lesson.detail, project, 120)
        # Two commands may have differed in nothing but a secret.
        if lesson.kind == COMMAND and subject == detail:
            continue
        safe = Lesson(lesson.kind, subject, detail)
        if not instructions.say(safe):
            lines.append(safe.line)
    return lines


def _quotable(text: str, project: str, limit: int) -> str:
    """Masked before it is cut, since half a secret is not recognised. Paths become relative."""
    text = mask(printable(text), project)
    if text.startswith((f"cd {project} && ", f'cd "{project}" && ')):
        text = text.partition(" && ")[2]
    return one_line(text.replace(f" {project}/", " ").replace(f'"{project}/', '"'), limit)
