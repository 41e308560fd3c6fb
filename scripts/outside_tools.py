"""Install the outside programs that some tests run, into .venv/tools. For Debian and Ubuntu.

Needs npm, micromamba and apt. Without these programs, those tests are skipped.
"""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TOOLS = Path(sys.prefix, "tools")
PLACES = {
    "prettier": TOOLS / "node/node_modules/.bin/prettier",
    "biome": TOOLS / "node/node_modules/.bin/biome",
    "eslint": TOOLS / "node/node_modules/.bin/eslint",
    "gh": TOOLS / "conda/bin/gh",
    "gh-debian": TOOLS / "debian/usr/bin/gh",
    "python3.8": TOOLS / "conda/bin/python3.8",
    "ruff": Path(sys.executable).with_name("ruff"),
    "black": Path(sys.executable).with_name("black"),
}


def run(*command: object, cwd: str | None = None) -> None:
    if shutil.which(str(command[0])) is None:
        sys.exit(f"hookshelf: {command[0]} is not on PATH. Install it and run this again.")
    subprocess.run(list(map(str, command)), cwd=cwd, check=True, stdout=subprocess.DEVNULL)


def from_npm() -> None:
    packages = ["prettier@3", "@biomejs/biome@2", "eslint@9"]
    run("npm", "install", "--silent", "--no-package-lock", "--prefix", TOOLS / "node", *packages)


def from_conda_forge() -> None:
    run(
        "micromamba",
        "create",
        "-qy",
        "-p",
        TOOLS / "conda",
        "-c",
        "conda-forge",
        "gh",
        "python=3.8",
    )


def from_debian() -> None:
    if os.geteuid() == 0:
        run("apt-get", "update", "-qq")
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)  # apt downloads as an unprivileged user.
        run("apt-get", "download", "-qq", "gh", cwd=folder)
        run("dpkg", "--extract", *Path(folder).glob("*.deb"), TOOLS / "debian")


def main() -> None:
    sources = {"eslint": from_npm, "gh": from_conda_forge, "gh-debian": from_debian}
    missing = [install for name, install in sources.items() if not PLACES[name].exists()]
    if missing:
        print("hookshelf: installing the outside programs for the tests ...", file=sys.stderr)
        TOOLS.mkdir(exist_ok=True)
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda install: install(), missing))


if __name__ == "__main__":
    main()
