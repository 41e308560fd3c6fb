"""Run a module of this checkout in .venv, which is made or brought up to date first.

Usage: launch.py MODULE [ARGUMENT...]
"""

from __future__ import annotations

import os
import runpy
import sys

ROOT = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
VENV = os.path.join(ROOT, ".venv")
PYTHON = os.path.join(VENV, "Scripts/python.exe" if sys.platform == "win32" else "bin/python")
OLDEST_PYTHON = (3, 10)
HOST_COMMANDS = ("demo", "try", "host-validate")
EXTRAS = {
    "": "the tool's libraries",
    "dev": "pytest, ruff and mypy",
    "host": "Claude Code (160 MB)",
}


def extras_for(module: str, arguments: list[str]) -> list[str]:
    if module in ("pytest", "demo_picture") or "--together" in arguments:
        return ["", "dev", "host"]
    if module == "lint":
        return ["", "dev"]
    runs_host = bool(arguments) and arguments[0] in HOST_COMMANDS and "--help" not in arguments
    brings_own = any(argument.partition("=")[0] == "--claude" for argument in arguments)
    return ["", "host"] if runs_host and not brings_own else [""]


def stamp(extra: str) -> str:
    """The copy of pyproject.toml from which an extra was installed."""
    return os.path.join(VENV, f"installed-{extra or 'base'}.toml")


def content(path: str) -> bytes | None:
    try:
        with open(path, "rb") as file:
            return file.read()
    except FileNotFoundError:
        return None


def step(progress: str, command: list[str], advice: str) -> None:
    import subprocess

    print(f"hookshelf: {progress} ...", file=sys.stderr, flush=True)
    if subprocess.call(command, stdout=sys.stderr) != 0:
        sys.exit(f"hookshelf: {progress} failed. {advice}")


def make_venv() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            f"hookshelf needs Python 3.10 or newer, and {sys.executable} is older. "
            "Name another one: PYTHON=python3.12 scripts/hookshelf.sh ..."
        )
    step(
        "making .venv",
        [sys.executable, "-m", "venv", "--clear", os.path.realpath(VENV)],
        "On Debian and Ubuntu, install python3-venv.",
    )


def install(extras: list[str]) -> None:
    import shutil

    target = f"{ROOT}[{','.join(filter(None, extras))}]" if any(extras) else ROOT
    step(
        f"installing {'; '.join(EXTRAS[extra] for extra in extras)}",
        [PYTHON, "-I", "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", target],
        "Check that pip can reach its index, or delete .venv, and run this again.",
    )
    for extra in extras:
        shutil.copyfile(os.path.join(ROOT, "pyproject.toml"), stamp(extra))


def main(module: str, *arguments: str) -> None:
    in_venv = os.path.realpath(sys.prefix) == os.path.realpath(VENV)
    if not in_venv and not (os.path.exists(PYTHON) and os.path.exists(stamp(""))):
        make_venv()
    wanted = content(os.path.join(ROOT, "pyproject.toml"))
    stale = [x for x in extras_for(module, list(arguments)) if content(stamp(x)) != wanted]
    if stale:
        install(stale)
    if stale or not in_venv:
        import subprocess

        sys.exit(subprocess.call([PYTHON, "-I", __file__, module, *arguments]))
    # First on the path, because .venv may be a link to that of another checkout.
    sys.path[:0] = [os.path.join(ROOT, "src"), os.path.join(ROOT, "scripts")]
    sys.path.append(ROOT)
    sys.argv = [module, *arguments]
    runpy.run_module(module, run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
