"""What must come with a new plugin, and go with a removed one."""

import json
import posixpath
import re
from collections.abc import Iterator
from pathlib import Path

from hookshelf.findings import Finding, Location, error, warning
from hookshelf.marketplace import CATALOG, MANIFEST
from hookshelf.policy.touched import Touched
from hookshelf.pull_request.changes import PullRequest
from hookshelf.pull_request.snapshot import Snapshot, line_of

README = "README.md"
_TEST_FILE = re.compile(r"tests/(?:.+/)?(?:test[^/]*|[^/]*[._-]test)\.\w+|tests/.+\.bats")
_SYNC = "Run `hookshelf sync`, and commit the result."


def check_listing(plugin: Touched, request: PullRequest) -> Iterator[Finding]:
    if plugin.new and plugin.new != plugin.old:
        yield from _is_listed(plugin.new, request.after)
    if plugin.old and plugin.new != plugin.old:
        yield from _is_gone(plugin.old, request.after)
    if plugin.new and not plugin.old:
        yield from _has_tests(plugin.new, request.after)
    if plugin.old:
        yield from _users_follow(plugin.old, plugin.new, request)


def _is_listed(folder: str, after: Snapshot) -> Iterator[Finding]:
    if f"{folder}/{MANIFEST}" not in after.files:
        problem = f"{folder} has no {MANIFEST}, so it is no plugin."
        yield error(Location(Path(folder)), "no-manifest", problem, "Start with `hookshelf new`.")
    if not after.entry(folder):
        problem = f"{folder} is not in the catalog, so nobody can install it."
        yield error(Location(Path(CATALOG)), "not-in-catalog", problem, _SYNC)
    if not _readme_row(folder, after):
        problem = f"{folder} has no row in the README's table, so nobody will find it."
        yield error(Location(Path(README)), "not-in-readme", problem, _SYNC)


def _is_gone(folder: str, after: Snapshot) -> Iterator[Finding]:
    if after.entry(folder):
        problem = f"{folder} is gone, but the catalog still offers it, so installing it fails."
        where = Location(Path(CATALOG), line_of(after.text(CATALOG), f'{folder}"'))
        yield error(where, "still-in-catalog", problem, _SYNC)
    if line := _readme_row(folder, after):
        problem = f"{folder} is gone, but the README still lists it."
        yield error(Location(Path(README), line), "still-in-readme", problem, _SYNC)


def _has_tests(folder: str, after: Snapshot) -> Iterator[Finding]:
    files = after.plugins[folder]
    if not any(entry.size and _TEST_FILE.fullmatch(path) for path, entry in files.items()):
        problem = f"{folder} has no test, and a broken hook fails in silence."
        fix = "Add tests/test_NAME.py. The template has one to start from."
        yield error(Location(Path(folder, MANIFEST)), "no-tests", problem, fix)


def _users_follow(old: str, new: str | None, request: PullRequest) -> Iterator[Finding]:
    was, now = request.before.name(old), request.after.name(new) if new else None
    if was != now and was not in request.after.renamed_plugins():
        fate = f"is now called {now}" if now else "is removed"
        problem = f"{was} {fate}, so those who installed it would get a plugin-not-found error."
        fix = f'Add "renames": {json.dumps({was: now})} to the catalog.'
        yield warning(Location(Path(CATALOG)), "not-in-renames", problem, fix)


def _readme_row(folder: str, snapshot: Snapshot) -> int:
    """The line of the table row that starts with a link to the folder, or its bare name; or 0."""
    link = rf"[^|]*\]\((?:\./)?{re.escape(folder)}[/)#]"
    bare = rf"[ `*]*{re.escape(posixpath.basename(folder))}[ `*]*\|"
    row = re.compile(rf" *\|(?:{link}|{bare})")
    lines = enumerate(snapshot.text(README).split("\n"), 1)
    return next((number for number, line in lines if row.match(line)), 0)
