"""Run ruff (lint and format) on all code, and strict mypy on the source."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def main() -> int:
    packages = [path.parent for path in sorted(ROOT.glob("*/*/scripts/*/main.py"))]
    launchers = [package.parent / "run.py" for package in packages]
    search_path = [ROOT / "src", *(package.parent for package in packages)]
    commands: list[list[object]] = [
        ["ruff", "check", "."],
        ["ruff", "format", "--check", "."],
        ["mypy", "src", "scripts", "benchmarks", *packages],
        # Every launcher is the module `run`, so mypy can take only one at a time.
        *(["mypy", "--no-error-summary", launcher] for launcher in launchers),
    ]
    env = {**os.environ, "MYPYPATH": os.pathsep.join(map(str, search_path))}
    statuses = [
        subprocess.call([sys.executable, "-m", *map(str, command)], cwd=ROOT, env=env)
        for command in commands
    ]
    return int(any(statuses))


if __name__ == "__main__":
    sys.exit(main())
