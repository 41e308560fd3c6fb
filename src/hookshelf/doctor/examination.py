"""Everything that doctor finds out about a project."""

import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from hookkit.text import one_line
from hookshelf.doctor.commands import check_commands
from hookshelf.doctor.configs import check_config
from hookshelf.doctor.hooks import Hook, list_hooks
from hookshelf.doctor.installs import Install, check_enabled, find_installs
from hookshelf.doctor.options import check_options
from hookshelf.doctor.ours import Own, check_own, find_ours
from hookshelf.doctor.predecessors import check_predecessors
from hookshelf.doctor.probes import Outcome, fire
from hookshelf.doctor.programs import Program, check_program, check_shim, find_programs
from hookshelf.doctor.repeats import check_repeats
from hookshelf.doctor.settings import Settings, check_switches, load_settings
from hookshelf.doctor.unread import check_unread
from hookshelf.findings import Finding, error
from hookshelf.marketplace import Plugin
from hookshelf.validate.folder import Folder
from hookshelf.validate.plugin import check_plugins


@dataclass
class Examination:
    project: Path
    installs: list[Install] = field(default_factory=list)
    ours: list[Own] = field(default_factory=list)
    hooks: list[Hook] = field(default_factory=list)
    programs: list[Program] = field(default_factory=list)
    probes: list[tuple[Own, Outcome]] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)


def examine(project: Path) -> Examination:
    found = Examination(project.resolve())
    with tempfile.TemporaryDirectory(prefix="hookshelf-", ignore_cleanup_errors=True) as scratch:
        found.findings = sorted(set(_examine(found, Path(scratch))))
    return found


def _examine(found: Examination, scratch: Path) -> Iterator[Finding]:
    settings = yield from load_settings(found.project)
    found.installs = yield from find_installs(settings)
    yield from _validate(found.installs)
    found.hooks = list_hooks(settings, found.installs)
    found.ours = find_ours(found.installs, found.hooks)
    yield from _check_setup(found, settings)
    tools = find_programs(found.project, scratch)
    found.programs = list(tools.values())
    for program in found.programs:
        yield from check_program(program, found.ours)
    python = tools["python3"]
    yield from check_shim(python, found.project)
    if python.is_usable and python.interpreter:
        yield from _exercise(found, settings, python.interpreter, scratch)


def _validate(installs: list[Install]) -> Iterator[Finding]:
    groups: dict[tuple[bool, Path], list[Folder]] = defaultdict(list)
    for install in installs:
        plugin = install.folder
        market = plugin.entry.file.parent.parent
        around = market if plugin.root.is_relative_to(market) else plugin.root
        groups[install.enabled, around].append(plugin)
    for (enabled, around), plugins in groups.items():
        for finding in check_plugins(plugins, around):
            # A fault in a plugin that is off breaks nothing.
            yield finding if enabled else replace(finding, level="notice")


def _check_setup(found: Examination, settings: Settings) -> Iterator[Finding]:
    yield from check_switches(settings)
    yield from check_unread(found.project, found.hooks)
    own_ids = {own.label for own in found.ours}
    for install in found.installs:
        yield from check_enabled(install, settings, ours=install.id in own_ids)
        yield from check_options(install, settings)
    for own in found.ours:
        yield from check_own(own)
    yield from check_repeats(found.hooks, found.ours)
    yield from check_predecessors(settings, found.installs, found.hooks, found.ours)
    yield from check_commands(found.hooks, found.ours, settings)


def _exercise(
    found: Examination, settings: Settings, python: str, scratch: Path
) -> Iterator[Finding]:
    in_use = (own for own in found.ours if own.runs or not own.hooks)
    for index, own in enumerate(own for own in in_use if not own.differences):
        copy = scratch / "plugins" / str(index) / own.shipped.name
        unneeded = shutil.ignore_patterns("tests", "__pycache__")
        shutil.copytree(own.shipped.folder, copy, ignore=unneeded)
        yield from check_config(own, copy, python, settings)
        if own.runs and (outcome := fire(Plugin(copy), python)):
            found.probes.append((own, outcome))
            if not outcome.passed:
                yield _failed(own, outcome)


def _failed(own: Own, outcome: Outcome) -> Finding:
    answer = one_line(outcome.answer[-400:], 400) or "nothing"
    problem = f'{own.label} failed its probe, "{outcome.about}". It answered: {answer}'
    fix = f"Mend any program named here, then look closer with `hookshelf demo {own.shipped.name}`."
    return error(own.where, "probe", problem, fix)
