"""Plugins that ours replace, and the settings that do not follow by themselves."""

import os
import shlex
from collections.abc import Iterator

from hookkit.host_settings import read_settings
from hookshelf.doctor.configs import option_text
from hookshelf.doctor.hooks import Hook
from hookshelf.doctor.installs import Install, data_folder, marketplaces_file, plugin_command
from hookshelf.doctor.ours import Own, manual_data_folder, shelf, shipped_plugins
from hookshelf.doctor.settings import Settings
from hookshelf.findings import Finding, Location, notice, warning

AIOPS = "aiops-hooks"
_SUCCESSORS = {"hookify": "hook-rules", "hookify-plus": "hook-rules"}
_KEPT = {
    "hook-rules": "Your rule files are read as they are.",
    "git-guardrails": ".claude/git-guardrails.json is read as it is.",
    "project-checks": ".claude/project-checks.json is read as it is.",
    "claude-md-maintainer": "Your inbox is used as it is.",
}


def check_predecessors(
    settings: Settings, installs: list[Install], hooks: list[Hook], ours: list[Own]
) -> Iterator[Finding]:
    running = {own.shipped.name: own for own in ours if own.runs}
    own_ids = {own.label for own in ours}
    for old in (i for i in installs if i.enabled and i.id not in own_ids):
        name = _SUCCESSORS.get(old.name, old.name)
        if name in running:
            fix = f"Carry over any settings named here, then run {old.removal}."
            yield _side_by_side(old.where, old.id, running[name], fix)
        elif name in shipped_plugins() and (old.marketplace == AIOPS or old.name in _SUCCESSORS):
            yield _offer(old, name)
    for hook in (hook for hook in hooks if hook.runs and hook.install is None):
        # A manual install of AiOps names a script that is called after the plugin.
        for script in (script for script in hook.scripts if script.stem in running):
            own = running[script.stem]
            yield _side_by_side(hook.node.where, script.name, own, "Remove this hook.")
    for own in ours:
        yield from _data_left_behind(own)
        yield from _options_left_behind(own, settings)
    if "git-guardrails" in running and any(i.id == f"git-guardrails@{AIOPS}" for i in installs):
        yield from _changed_default(settings)


def _side_by_side(where: Location, old: str, own: Own, fix: str) -> Finding:
    problem = f"{old} runs beside {own.label}, which replaces it, so both act on the same work."
    return warning(
        where, "predecessor", problem, f"{fix} {_KEPT.get(own.shipped.name, '')}".strip()
    )


def _offer(old: Install, name: str) -> Finding:
    successor = f"{name}@{shelf().name}"
    steps = [plugin_command("install", successor, old.scope), "doctor again"]
    if shelf().name not in read_settings(str(marketplaces_file())):
        steps.insert(0, f"`claude plugin marketplace add {shlex.quote(str(shelf().root))}`")
    fix = f"To switch, run {', then '.join(steps)}."
    return notice(old.where, "successor", f"{successor} can replace {old.id}.", fix)


def _data_left_behind(own: Own) -> Iterator[Finding]:
    name = own.shipped.name
    old = data_folder(f"{name}@{AIOPS}") / f"{name}.json"
    folder = data_folder(own.install.id) if own.install else manual_data_folder(name)
    if os.path.isfile(old) and not os.path.exists(folder / old.name):
        problem = (
            f"{own.label} does not read this file, and uninstalling the old plugin deletes it."
        )
        source, target = shlex.quote(str(old)), shlex.quote(str(folder))
        fix = f"Run `mkdir -p {target} && cp {source} {target}`."
        yield warning(Location(old), "carry-over", problem, fix)


def _options_left_behind(own: Own, settings: Settings) -> Iterator[Finding]:
    file = manual_data_folder(own.shipped.name) / "options.json"
    given = settings.options(own.install.id) if own.install else read_settings(str(file))
    for key, option in settings.options(f"{own.shipped.name}@{AIOPS}").items():
        if key not in own.shipped.manifest.get("userConfig", {}) or key in given:
            continue
        fix = f"Set `{key}` in {file}."
        if own.install:
            pair = f"{key}={option_text(option.value)}"
            command = plugin_command("install", own.label, own.install.scope, "--config", pair)
            fix = f"Run {command}."
        problem = f"`{key}` is set for the AiOps plugin, but not for {own.label}."
        yield warning(option.where, "carry-over", problem, fix)


def _changed_default(settings: Settings) -> Iterator[Finding]:
    file = settings.project / ".claude/git-guardrails.json"
    if "blockCommitOnProtected" not in read_settings(str(file)):
        problem = "The AiOps git-guardrails stops a commit on a protected branch; ours lets it by."
        fix = 'To keep that, set `"blockCommitOnProtected": true` in this file.'
        yield notice(Location(file), "carry-over", problem, fix)
