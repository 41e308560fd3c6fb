"""Claude Code updates a plugin only when its version changes."""

import re
from collections.abc import Iterator
from pathlib import Path

from hookkit.text import listing
from hookshelf.findings import Finding, Location, error
from hookshelf.marketplace import MANIFEST
from hookshelf.policy.touched import Touched, changed_manifest_keys
from hookshelf.pull_request.changes import PullRequest
from hookshelf.pull_request.roles import runs
from hookshelf.pull_request.snapshot import Snapshot, line_of

_SEMVER = re.compile(r"v?(\d{1,18}(?:\.\d{1,18}){0,2})(?:-([\w.-]{1,200}))?(?:\+.+)?", re.ASCII)
_DESCRIPTIVE_KEYS = {
    *("$schema", "version", "description", "displayName", "author"),
    *("homepage", "repository", "license", "keywords"),
}
_Order = tuple[list[int], bool, list[tuple[bool, int, str]]]


def check_version(plugin: Touched, request: PullRequest) -> Iterator[Finding]:
    if not (plugin.old and plugin.new):
        return
    if request.before.name(plugin.old) != request.after.name(plugin.new):
        return
    forked, proposed = _version(request.before, plugin.old), _version(request.after, plugin.new)
    # The base may have had a release since the branch left it.
    released = max(forked, _version(request.target, plugin.old), key=_order)
    # With no version at all, Claude Code goes by the commit.
    if not released or _order(proposed) > _order(released):
        return
    manifest = f"{plugin.new}/{MANIFEST}"
    where = Location(Path(manifest), line_of(request.after.text(manifest), '"version"'))
    fix = f'Set "version" to {_next(released)} or higher.'
    if changed := _running_changes(plugin, request):
        problem = (
            f"What the plugin runs has changed ({listing(changed, 3)}), but its version is not "
            f"above {released}, so users would never get the change."
        )
        yield error(where, "version-not-raised", problem, fix)
    elif _order(proposed) < _order(forked):
        problem = f"The version goes back from {forked} to {proposed or 'none'}."
        yield error(where, "version-lowered", problem, fix)


def _running_changes(plugin: Touched, request: PullRequest) -> list[str]:
    only_describes = changed_manifest_keys(plugin, request) <= _DESCRIPTIVE_KEYS
    return [p for p in plugin.paths if runs(p) and not (p == MANIFEST and only_describes)]


def _version(snapshot: Snapshot, folder: str) -> str:
    version = snapshot.manifest(folder).get("version") or snapshot.entry(folder).get("version")
    return str(version or "")


def _order(version: str) -> _Order:
    """Semantic versioning's precedence. Any other text comes first."""
    parsed = _SEMVER.fullmatch(version)
    if parsed is None:
        return [], bool(version), []
    numbers = [*map(int, parsed[1].split(".")), 0, 0][:3]
    labels = parsed[2].split(".") if parsed[2] else []
    ranked = [(False, int(label), "") if label.isdigit() else (True, 0, label) for label in labels]
    return numbers, not labels, ranked


def _next(version: str) -> str:
    major, minor, patch = _order(version)[0] or [1, 0, -1]
    return f"{major}.{minor}.{patch + 1}"
