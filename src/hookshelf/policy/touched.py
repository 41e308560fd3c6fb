"""The plugins and templates that a pull request touches."""

import posixpath
from dataclasses import dataclass

from hookshelf.marketplace import MANIFEST, TEMPLATE
from hookshelf.pull_request.changes import HOOKKIT_SOURCE, PullRequest, differing
from hookshelf.sync.vendor import VENDORED


@dataclass(frozen=True)
class Touched:
    """One plugin. `old` is None for a new one, and `new` for a removed one; a move has two folders.

    `paths` are the changed files, relative to the folder.
    """

    old: str | None
    new: str | None
    paths: list[str]

    @property
    def folder(self) -> str:
        return self.new or self.old or ""

    @property
    def is_template(self) -> bool:
        return posixpath.basename(self.folder) == TEMPLATE


def touched_plugins(request: PullRequest) -> list[Touched]:
    before, after = request.before.plugins, request.after.plugins
    added = [folder for folder in after if folder not in before]
    pairs: list[tuple[str | None, str | None]] = []
    for old in before:
        new = old if old in after else next((f for f in added if _moved(old, f, request)), None)
        pairs.append((old, new))
        if new in added:
            added.remove(new)
    pairs += [(None, folder) for folder in added]
    plugins = [
        Touched(old, new, differing(before.get(old or "", {}), after.get(new or "", {})))
        for old, new in pairs
    ]
    return [plugin for plugin in plugins if plugin.paths or plugin.old != plugin.new]


def changed_manifest_keys(plugin: Touched, request: PullRequest) -> set[str]:
    old, new = request.before.manifest(plugin.old or ""), request.after.manifest(plugin.folder)
    return {key for key in {*old, *new} if old.get(key) != new.get(key)}


def only_follows_hookkit(plugin: Touched, request: PullRequest) -> bool:
    """Whether all that changed is what a new hookkit brings: its copy, and the version."""
    hookkit_changed = any(path.startswith(HOOKKIT_SOURCE) for path in request.changed)
    if plugin.old != plugin.new or (request.has_own_hookkit and not hookkit_changed):
        return False
    return all(_follows(path, plugin, request) for path in plugin.paths)


def _follows(path: str, plugin: Touched, request: PullRequest) -> bool:
    if path == MANIFEST:
        return changed_manifest_keys(plugin, request) <= {"version"}
    full = f"{plugin.folder}/{path}"
    is_gone = full not in request.after.files
    return path.startswith(f"{VENDORED}/") and (is_gone or request.is_true_copy(full))


def _moved(old: str, new: str, request: PullRequest) -> bool:
    old_name = request.before.name(old)
    if request.after.name(new) in (old_name, request.after.renamed_plugins().get(old_name)):
        return True
    # Any two plugins have much the same vendor/, so that says nothing.
    own = {
        f"{old}/{path}" for path in request.before.plugins[old] if not path.startswith("vendor/")
    }
    taken = {source for path, source in request.renames.items() if path.startswith(f"{new}/")}
    return 2 * len(own & taken) > len(own)
