"""Paths, always with forward slashes, as git writes them."""

from __future__ import annotations

import os


def real(*parts: str) -> str:
    return os.path.realpath(os.path.join(*parts)).replace(os.sep, "/")


def absolute(folder: str, path: str) -> str:
    """Like `real`, but a link in the last place is the link itself."""
    parent, name = os.path.split(os.path.join(folder, path))
    return real(parent, name) if name in ("", ".", "..") else f"{real(parent).rstrip('/')}/{name}"


def inside(path: str, folder: str) -> bool:
    """Whether `path` is `folder` or under it. Every relative path is under ""."""
    return not folder or path == folder or path.startswith(folder.rstrip("/") + "/")


def parents(path: str) -> list[str]:
    """The folders above a relative path, outermost first."""
    parts = path.rstrip("/").split("/")
    return ["/".join(parts[:count]) for count in range(1, len(parts))]
