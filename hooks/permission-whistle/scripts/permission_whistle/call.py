"""Chooses between a sound and the terminal, and starts the sound without waiting for it."""

from __future__ import annotations

import os
import subprocess
import sys

from hookkit import places
from hookkit.replies import Reply, to_terminal
from hookkit.state import State
from permission_whistle import NAME, players, terminal
from permission_whistle.settings import PLUGIN, Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.payloads import Payload

_CONTAINER_FILES = ("/.dockerenv", "/run/.containerenv")
_CONTAINER_VARIABLES = ("container", "CODESPACES", "REMOTE_CONTAINERS", "KUBERNETES_SERVICE_HOST")


def call(event: Payload, message: str, settings: Settings) -> Reply | None:
    if why_no_sound(settings):
        return _notify(event, message)
    # Read first: the player that is about to start rewrites it.
    failed_before = State(NAME).read("silent")
    _start_playing()
    return _notify(event, message) if failed_before else None


def make_up_for_silence(event: Payload, message: str, settings: Settings) -> Reply | None:
    """The bell after all, if the sound for this prompt was the first to fail."""
    silent = State(NAME).read("silent")
    if not silent.get("first") or not settings.volume or why_no_sound(settings):
        return None
    State(NAME).write("silent", {"first": False})
    return _notify(event, message)


def note_outcome(played: bool) -> None:
    state = State(NAME)
    if played:
        state.forget("silent")
    else:
        state.write("silent", {"first": not state.read("silent")})


def why_no_sound(settings: Settings) -> str | None:
    if settings.output == "terminal":
        return 'the option "output" is "terminal"'
    if settings.output == "auto":
        if os.environ.get("SSH_CONNECTION") or os.environ.get("SSH_TTY"):
            return "this is an SSH session"
        if _in_container() and not os.environ.get("PULSE_SERVER"):
            return "this is a container"
    return None if players.installed() else "no sound player is installed"


def _in_container() -> bool:
    variables = map(os.environ.get, _CONTAINER_VARIABLES)
    return any(variables) or any(map(os.path.exists, _CONTAINER_FILES))


def _notify(event: Payload, message: str) -> Reply:
    return to_terminal(terminal.notification(message, places.project(event)))


def _start_playing() -> None:
    script = os.path.join(PLUGIN, "scripts", "run.py")
    # It gets none of our streams, because the host waits until those close.
    subprocess.Popen(
        [sys.executable, "-I", "-S", script, "play"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
