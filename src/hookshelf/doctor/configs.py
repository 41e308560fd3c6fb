"""Has one of our plugins check the user's real config files."""

import json
import os
import re
import subprocess
from collections.abc import Iterator, Mapping
from pathlib import Path

from hookshelf.doctor.installs import data_folder
from hookshelf.doctor.ours import LAUNCHER, Own
from hookshelf.doctor.programs import run, search_path
from hookshelf.doctor.settings import Settings
from hookshelf.findings import Finding, Location, error

_PLACED = re.compile(r"(?P<file>(?:[A-Za-z]:)?[/\\].*?)(?::(?P<line>\d+))?: (?P<problem>.+)")


def option_text(value: object) -> str:
    """An option as Claude Code passes it on."""
    if isinstance(value, list):
        return ",".join(map(option_text, value))
    return value if isinstance(value, str) else json.dumps(value)


def check_config(own: Own, copy: Path, python: str, settings: Settings) -> Iterator[Finding]:
    """`copy` is a scratch copy of the plugin, which takes the bytecode."""
    options = settings.options(own.install.id) if own.install else {}
    variables = {
        f"CLAUDE_PLUGIN_OPTION_{k.upper()}": option_text(v.value) for k, v in options.items()
    }
    if own.install:
        variables["CLAUDE_PLUGIN_DATA"] = str(data_folder(own.install.id))
    try:
        done = _run(copy, python, settings.project, variables)
    except (OSError, ValueError, subprocess.TimeoutExpired) as fault:
        yield _unchecked(own, type(fault).__name__)
        return
    if done.stderr or done.returncode not in (0, 1):
        yield _unchecked(own, done.stderr.strip().rpartition("\n")[2] or "it was ended")
    for line in done.stdout.splitlines() if done.returncode == 1 else []:
        named = (option.where for key, option in options.items() if f'"{key}"' in line)
        yield _finding(line, own, next(named, own.where))


def _run(
    copy: Path, python: str, project: Path, variables: Mapping[str, str]
) -> subprocess.CompletedProcess[str]:
    # Inside a hook or a skill, doctor inherits the variables of another plugin.
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("CLAUDE_PLUGIN_")}
    argv = [python, "-I", "-S", str(copy / LAUNCHER), "check-config", str(project)]
    own = {"PATH": search_path(), "CLAUDE_PROJECT_DIR": str(project)}
    return run(argv, project, {**inherited, **own, **variables})


def _finding(line: str, own: Own, otherwise: Location) -> Finding:
    placed = _PLACED.fullmatch(line)
    where = Location(Path(placed["file"]), int(placed["line"] or 0)) if placed else otherwise
    problem = f"{own.shipped.name}: {placed['problem'] if placed else line}"
    fix = f"Correct it. What is allowed is in {own.root / 'README.md'}."
    return error(where, "config", problem, fix)


def _unchecked(own: Own, cause: str) -> Finding:
    problem = f"{own.label} could not check its config ({cause})."
    return error(own.where, "config", problem, "Look at its options and config files by hand.")
