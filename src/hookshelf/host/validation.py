"""Claude Code's own `claude plugin validate`, as findings."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hookshelf.errors import HookshelfError
from hookshelf.findings import Finding, Level, Location, error
from hookshelf.host.home import Host

# The plugin installs and runs all the same, and users know it by this name.
EXCUSED = 'Plugin name "claude-md-maintainer" is reserved:'
_LEVELS: dict[str, Level] = {"errors": "error", "warnings": "warning"}


def validate_in_host(host: Host, folder: Path) -> Iterator[Finding]:
    """`folder` is a marketplace or a plugin."""
    result = _result(host.claude("plugin", "validate", "--json", folder, check=False))
    files = [file for file in (result["manifest"], *result["contents"]) if file]
    for file in files:
        for key, level in _LEVELS.items():
            for said in file[key]:
                if not said["message"].startswith(EXCUSED):
                    problem = f"{said['path']}: {said['message']}"
                    yield Finding(Location(Path(file["file"])), level, "host", problem, "")
    if not result["success"] and not any(file["errors"] for file in files):
        fix = "Run `claude plugin validate` on this folder to see why."
        yield error(Location(folder), "host", "Claude Code rejects this.", fix)


def _result(output: str) -> Any:
    try:
        return json.loads(output)
    except ValueError:
        raise HookshelfError(
            "This Claude Code gave no report for `claude plugin validate --json`. Use a newer one."
        ) from None
