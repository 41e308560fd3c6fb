"""Whether the programs that our plugins start are there, new enough and quick."""

import os
import re
import shutil
import subprocess
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from hookshelf.doctor.ours import Own
from hookshelf.findings import Finding, Location, error, notice, warning

TIME_LIMIT = 10
# A shim is slow if it adds this much to each start, and at least doubles it.
SLOW_SHIM_SECONDS = 0.015
_PYTHON_FLAGS = ("-I", "-S", "-B", "-c")
_DESCRIBE_PYTHON = "import sys; print('%d.%d.%d' % sys.version_info[:3]); print(sys.executable)"


@dataclass(frozen=True)
class _Need:
    oldest: tuple[int, int]
    source: str
    plugins: tuple[str, ...] | None = None


_NEEDS = {
    "python3": _Need((3, 8), "https://www.python.org/downloads/"),
    # git-guardrails runs `git status --no-renames`.
    "git": _Need((2, 18), "https://git-scm.com/downloads", ("git-guardrails", "ci-watch")),
    "gh": _Need((2, 23), "https://cli.github.com", ("ci-watch",)),
}


@dataclass(frozen=True)
class Program:
    """Without a `version`, it does not start. `interpreter` is the Python behind any shim."""

    name: str
    path: str | None = None
    version: str | None = None
    interpreter: str | None = None

    @property
    def is_usable(self) -> bool:
        numbers = tuple(map(int, self.version.split("."))) if self.version else ()
        return numbers >= _NEEDS[self.name].oldest


def search_path() -> str:
    """PATH without relative folders, through which a repository could supply a program."""
    return os.pathsep.join(filter(os.path.isabs, os.get_exec_path()))


def run(argv: list[str], folder: Path, env: Mapping[str, str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        argv,
        cwd=folder,
        env=env,
        input="",
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=TIME_LIMIT,
    )


def find_programs(project: Path, scratch: Path) -> dict[str, Program]:
    """Each is started in the project, where a version manager may pick another version."""
    # Even for its version, gh may write to its state folder and look for an update.
    quiet_gh = {"XDG_STATE_HOME": str(scratch), "GH_CONFIG_DIR": str(scratch)}
    quiet_gh |= {"GH_NO_UPDATE_NOTIFIER": "1", "GH_TELEMETRY": "false"}
    return {
        "python3": _find("python3", [*_PYTHON_FLAGS, _DESCRIBE_PYTHON], project, {}),
        "git": _find("git", ["--version"], project, {}),
        "gh": _find("gh", ["--version"], project, quiet_gh),
    }


def check_program(program: Program, ours: list[Own]) -> Iterator[Finding]:
    if program.is_usable:
        return
    need = _NEEDS[program.name]
    if program.path is None:
        fault = "is not on PATH"
    else:
        fault = f"is only version {program.version}" if program.version else "does not start"
    users = [own for own in ours if need.plugins is None or own.shipped.name in need.plugins]
    if need.plugins and not users:
        return
    needed_by = ", ".join(sorted({own.shipped.name for own in users})) or "every hookshelf plugin"
    problem = f"{program.name} {fault}, and is needed by {needed_by}."
    fix = f"Put version {need.oldest[0]}.{need.oldest[1]} or later on PATH: {need.source}"
    report = error if any(own.runs for own in users) else notice
    yield report(Location(Path(program.path or program.name)), "program", problem, fix)


def check_shim(python: Program, project: Path) -> Iterator[Finding]:
    path, real = python.path, python.interpreter
    if not (path and real) or os.path.samefile(path, real):
        return
    rounds = [[_start_time(program, project) for program in (path, real)] for _ in range(3)]
    through_shim, direct = map(min, zip(*rounds, strict=True))
    if through_shim - direct > max(SLOW_SHIM_SECONDS, direct):
        problem = (
            f"python3 is a shim that takes {through_shim * 1000:.0f} ms to start instead of "
            f"{direct * 1000:.0f} ms, and each hook pays that on every call."
        )
        fix = f"Put {os.path.dirname(real)} before it on the PATH that Claude Code starts with."
        yield warning(Location(Path(path)), "slow-shim", problem, fix)


def _find(name: str, arguments: list[str], project: Path, env: Mapping[str, str]) -> Program:
    path = shutil.which(name, path=search_path())
    # Windows looks in the working folder first.
    if path is None or not os.path.isabs(path):
        return Program(name)
    first, _, rest = _output([path, *arguments], project, env).partition("\n")
    version = re.search(r"\d+(\.\d+){1,2}", first)
    interpreter = rest.strip() if name == "python3" and os.path.isfile(rest.strip()) else None
    return Program(name, path, version[0] if version else None, interpreter)


def _output(argv: list[str], project: Path, env: Mapping[str, str]) -> str:
    try:
        done = run(argv, project, {**os.environ, "PATH": search_path(), **env})
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return "" if done.returncode else done.stdout


def _start_time(python: str, project: Path) -> float:
    start = time.perf_counter()
    _output([python, *_PYTHON_FLAGS, "pass"], project, {})
    return time.perf_counter() - start
