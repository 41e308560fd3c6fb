"""docs/teams.md, followed in the real Claude Code with the settings and commands that it shows."""

import json
import re
import shlex
import shutil

import pytest

from hookshelf.host import bash
from hookshelf.marketplace import CATALOG, MANIFEST, Marketplace, bundled_root

PAGE = (bundled_root() / "docs/teams.md").read_text(encoding="utf-8")
PLUGIN = "hooks/git-guardrails"


@pytest.fixture
def settings():
    return json.loads(re.search(r"```json\n(.*?)```", PAGE, re.DOTALL)[1])


@pytest.fixture
def release(host, settings):
    """Commit the page's settings to a project, and return a function that tags a version."""
    shelf, published = Marketplace(bundled_root()), host.root / "published"
    unneeded = shutil.ignore_patterns("__pycache__", "tests")
    shutil.copytree(shelf.root / PLUGIN, published / PLUGIN, ignore=unneeded)
    host.write(published / CATALOG, shelf.catalog)
    url = settings["extraKnownMarketplaces"]["hookshelf"]["source"]["url"]
    host.execute("git", "config", "--global", f"url.{published.as_uri()}.insteadOf", url)
    host.project_settings(**settings)
    host.sh("git init; echo one > a; git add .; git commit -m First")

    def tag(name, version):
        manifest = {**shelf.plugin("git-guardrails").manifest, "version": version}
        host.write(published / PLUGIN / MANIFEST, manifest)
        host.sh(f"cd '{published}'; git init; git add .; git commit -m {name}; git tag {name}")

    tag("v1", "1.0.0")
    return tag


def follow(host, verb):
    command = re.search(rf"^ *claude (plugin {verb} .*)$", PAGE, re.MULTILINE)[1]
    host.claude(*shlex.split(command))


def start_until_fetched(host, ref):
    known = host.home / ".claude/plugins/known_marketplaces.json"
    with host.terminal() as terminal:
        terminal.wait_until(lambda: known.exists() and f'"{ref}"' in known.read_text())


def guarding_version(host):
    """The version that refuses a reset in a new session, if any does."""
    host.sh("echo unsaved > a")
    with host.session() as session:
        record = session.prompt("Start again", bash("git checkout a"))
    if not record.results[0].refusal:
        return None
    start = next(event for event in session.events if event.get("subtype") == "init")
    return next(p["version"] for p in start["plugins"] if p["name"] == "git-guardrails")


def test_a_member_installs_updates_and_opts_out(host, settings, release):
    release("v2", "2.0.0")
    start_until_fetched(host, "v1")
    assert guarding_version(host) is None
    follow(host, "install")
    assert guarding_version(host) == "1.0.0"

    settings["extraKnownMarketplaces"]["hookshelf"]["source"]["ref"] = "v2"
    host.project_settings(**settings)
    start_until_fetched(host, "v2")
    follow(host, "update")
    off = {"git-guardrails@hookshelf": False}
    host.user_settings(enabledPlugins=off)
    assert guarding_version(host) == "2.0.0"

    host.write(".claude/settings.local.json", {"enabledPlugins": off})
    assert guarding_version(host) is None


def test_ci_adds_the_marketplace_itself(host, release):
    assert guarding_version(host) is None
    follow(host, "marketplace add")
    follow(host, "install")
    assert guarding_version(host) == "1.0.0"
