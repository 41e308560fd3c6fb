"""Keeps a file out of git without touching anything that the team shares."""

from __future__ import annotations

import os

from hookkit import git

_NOT_IGNORED = 1
_SECONDS = 3


def keep_out_of_git(path: str) -> bool:
    """False if git would still commit it: it is tracked, or a .gitignore lets it in."""
    folder, name = os.path.split(path)
    if not _is_exposed(folder, name):
        return True
    # In a linked worktree, --git-path leads to the shared file, which is the one that git reads.
    question = ("rev-parse", "--show-prefix", "--git-path", "info/exclude")
    prefix, exclude = git.output(folder, *question, timeout=_SECONDS).splitlines()
    pattern = "".join(f"\\{char}" if char in "\\*?[#!" else char for char in prefix + name)
    _add_line(os.path.join(folder, exclude), os.fsencode(pattern))
    return not _is_exposed(folder, name)


def _is_exposed(folder: str, name: str) -> bool:
    return git.run(folder, "check-ignore", "-q", name, timeout=_SECONDS).status == _NOT_IGNORED


def _add_line(path: str, line: bytes) -> None:
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "a+b") as file:
        file.seek(0)
        if line not in file.read().splitlines():
            file.write(b"\n# claude-md-maintainer: text from your sessions\n" + line + b"\n")
