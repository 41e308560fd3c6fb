"""Reads a work tree's uncommitted state, with one `git status`."""

from __future__ import annotations

from git_guardrails.state.blobs import blob_id
from git_guardrails.state.content import PROMISED, UNCHANGED, Edit, Entry, plus
from git_guardrails.state.git import without_filters

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from git_guardrails.state.content import Content
    from git_guardrails.state.git import Git

_STATUS = (
    "status",
    "--porcelain=v2",
    "-z",
    "--no-renames",
    "--untracked-files=all",
    "--ignored=matching",
    # Looking into a submodule would run its filters. Each is read as a work tree of its own.
    "--ignore-submodules=all",
)


def status_arguments(config_keys: Iterable[str]) -> list[str]:
    return [*without_filters(config_keys), *_STATUS]


def read_status(
    git: Git, top: str, config_keys: Iterable[str]
) -> tuple[dict[str, Entry], dict[str, str]]:
    """Every path that is not clean, and the blob in HEAD of those that have one."""
    entries: dict[str, Entry] = {}
    committed: dict[str, str] = {}
    for line in git.fields(*status_arguments(config_keys)):
        if line[0] == "1":
            _, state, _, _, _, _, head, index, path = line.split(" ", 8)
            entries[path] = _changed(top, path, state, head, index)
            committed[path] = head
        elif line[0] == "u":
            _, _, _, _, ours, _, mode, *stages, path = line.split(" ", 10)
            work = _on_disk(top, path) if int(mode) else None
            entries[path] = Entry(bool(int(ours)), UNCHANGED, work, stages=tuple(stages))
        elif line[0] in "?!":
            path = line[2:]
            entries[path] = untracked_entry(top, path, line[0] == "!", in_head=path in entries)
    return entries, committed


def untracked_entry(top: str, path: str, ignored: bool, in_head: bool = False) -> Entry:
    return Entry(in_head, None, _on_disk(top, path), ignored=ignored)


def _changed(top: str, path: str, state: str, head: str, blob: str) -> Entry:
    staged, unstaged = state[0], state[1]
    index: Content = UNCHANGED
    if staged == "D":
        index = None
    elif staged != ".":
        index = plus(None, Edit(path, blob=blob))
    elif unstaged == "A":
        index = PROMISED
    work = index
    if unstaged == "D":
        work = None
    elif state == "MM" and blob_id(f"{top}/{path}", head) == head:
        work = UNCHANGED  # Back to HEAD, so only the index holds the staged edit.
    elif unstaged != ".":
        work = _on_disk(top, path, index)
    return Entry(staged != "A" and unstaged != "A", index, work)


def _on_disk(top: str, path: str, under: Content = None) -> Content:
    return plus(under, Edit(path, file=f"{top}/{path}"))
