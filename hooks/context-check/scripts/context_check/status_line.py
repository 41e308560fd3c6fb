"""The status line, and the launcher that gives it a path which outlives updates."""

from __future__ import annotations

import os

from context_check import NAME
from context_check.figures import figures
from context_check.settings import Settings
from context_check.usage import tokens_in
from hookkit import files, git, places
from hookkit.statusline import print_status_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.payloads import StatusLine

LAUNCHER = """\
# Written by context-check whenever a session starts, to point at the version in use.
import sys

__file__ = {script!a}
sys.argv[1:] = {arguments!a}
with open(__file__, "rb") as script:
    exec(script.read())
"""


def write_launcher(settings: Settings) -> None:
    script = os.path.join(os.path.dirname(os.path.dirname(os.path.abspath(__file__))), "run.py")
    # A status line gets no options, so those that it needs travel as arguments.
    arguments = ["status-line", *map(str, (*settings.bar_limits, settings.window))]
    launcher = LAUNCHER.format(script=script, arguments=arguments)
    try:
        files.replace(f"{places.plugin_data(NAME)}/statusline.py", launcher.encode())
    except OSError:
        pass  # Only the status line needs it, and the host shows that one's absence.


def show(warning: float = 50, critical: float = 80, window: float = 0) -> None:
    layout: list[dict[str, object]] = [
        {"type": "text", "text": "{model}", "color": "cyan", "priority": 2},
        {"type": "separator", "color": "dim"},
        {"type": "icon", "icon": "⎇", "color": "magenta"},
        {"type": "text", "text": "{branch}", "color": "magenta", "priority": 1},
        {"type": "separator", "color": "dim"},
        {"type": "bar", "value": "fill", "warning": warning, "critical": critical, "priority": 3},
        {"type": "text", "text": "{percent}%", "priority": 4},
        {"type": "text", "text": "{used} of {window}", "color": "dim"},
        {"type": "separator", "color": "dim"},
        {"type": "text", "text": "{left}", "color": "dim", "priority": -1},
    ]
    print_status_line(layout, lambda status: _values(status, int(window)))


def _values(status: StatusLine, window: int) -> dict[str, object]:
    context = status.get("context_window") or {}
    workspace = status.get("workspace") or {}
    folder = status.get("cwd") or workspace.get("current_dir") or "."
    values = {"model": status["model"]["display_name"], "branch": _branch(folder)}
    window = window or context.get("context_window_size") or 0
    tokens = tokens_in(context.get("current_usage"))
    if not (tokens and window):
        return {**values}
    project = workspace.get("project_dir") or folder
    parts = figures(tokens, window, status["model"].get("id", ""), project)
    return {**values, **parts, "fill": 100 * tokens / window}


def _branch(folder: str) -> str:
    try:
        return git.output(folder, "symbolic-ref", "-q", "--short", "HEAD", timeout=1).strip()
    except OSError:
        return ""
