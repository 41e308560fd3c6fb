"""Which GitHub repository a remote's address names."""

from __future__ import annotations

import re

from ci_watch import gh
from ci_watch.github import Repository
from hookkit import process

_HOST = r"(?:[^/@]*@)?(?P<host>\w[\w.-]*)"
_NAME = r"/*(?P<name>\w[\w.-]*/[\w.-]+?)(?:\.git)?/*"
_URL = re.compile(rf"(?P<scheme>[a-z+]+)://{_HOST}(?::\d*)?/{_NAME}", re.ASCII | re.IGNORECASE)
_SCP_LIKE = re.compile(rf"(?P<scheme>){_HOST}:{_NAME}", re.ASCII)


def repository_at(address: str) -> Repository | None:
    """None unless the host is GitHub's, is known to gh, or is named like an Enterprise server."""
    found = _URL.fullmatch(address) or _SCP_LIKE.fullmatch(address)
    if not found:
        return None
    host = found["host"].lower()
    if not _is_served(host) and (not found["scheme"] or "ssh" in found["scheme"]):
        host = _behind_ssh_alias(found["host"]).lower()
    if host.endswith(".github.com"):
        host = "github.com"
    return (
        Repository(host, found["name"]) if "github" in host.split(".") or _is_served(host) else None
    )


def _is_served(host: str) -> bool:
    try:
        return gh.serves(host)
    except gh.NotInstalled:
        return False


def _behind_ssh_alias(alias: str) -> str:
    """`ssh -G` prints its settings for a host, and does not connect."""
    try:
        settings = process.run(["ssh", "-G", alias], timeout=10).stdout
    except OSError:
        return alias
    named = re.search(rb"^hostname ([\w.-]+)", settings, re.MULTILINE)
    return named[1].decode() if named else alias
