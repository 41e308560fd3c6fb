"""Applies every rule to a pull request."""

from collections.abc import Iterator
from pathlib import Path

from hookkit.text import listing
from hookshelf.findings import Finding, Location, error
from hookshelf.policy.listing import check_listing
from hookshelf.policy.touched import Touched, only_follows_hookkit, touched_plugins
from hookshelf.policy.versions import check_version
from hookshelf.pull_request.changes import PullRequest


def check_policy(request: PullRequest) -> Iterator[Finding]:
    touched = touched_plugins(request)
    yield from _check_scope([one for one in touched if not only_follows_hookkit(one, request)])
    for plugin in touched:
        if not plugin.is_template:
            yield from check_listing(plugin, request)
            yield from check_version(plugin, request)


def _check_scope(touched: list[Touched]) -> Iterator[Finding]:
    plugins = [one for one in touched if not one.is_template]
    templates = [one for one in touched if one.is_template]
    names = listing([plugin.folder for plugin in plugins], 10)
    if len(plugins) > 1:
        yield error(
            _first_file(plugins[1]),
            "one-plugin",
            f"This changes {len(plugins)} plugins ({names}). Code that runs on its own, with the "
            "user's credentials, is reviewed one plugin at a time.",
            "Open one pull request for each plugin.",
        )
    if plugins and templates:
        yield error(
            _first_file(templates[0]),
            "template-alone",
            f"This changes {templates[0].folder} along with {names}. Every later plugin starts "
            "from the template, so it gets a review of its own.",
            "Move the template's change to another pull request.",
        )


def _first_file(plugin: Touched) -> Location:
    return Location(Path(plugin.folder, *plugin.paths[:1]))
