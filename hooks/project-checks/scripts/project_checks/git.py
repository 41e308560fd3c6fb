"""Two questions for git. They are only asked in a trusted folder."""

from __future__ import annotations

import os

from hookkit import git
from project_checks.text.source import plain


def ignores(path: str) -> bool:
    return _ask(path, "check-ignore", "--quiet", "--", f"./{os.path.basename(path)}") is not None


def staged_text(path: str) -> str | None:
    content = _ask(path, "cat-file", "blob", f":0:./{os.path.basename(path)}")
    return None if content is None else plain(content.decode("utf-8", "replace"))


def _ask(path: str, *args: str) -> bytes | None:
    try:
        done = git.run(os.path.dirname(path), *args)
    except OSError:
        return None
    return None if done.status else done.stdout
