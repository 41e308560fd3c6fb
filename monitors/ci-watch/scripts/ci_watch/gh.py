"""Runs `gh api`, which holds the user's login, and reads what it prints."""

from __future__ import annotations

import os
import subprocess
import threading
from collections import deque
from dataclasses import dataclass
from functools import partial
from typing import IO

from hookkit import process

MAX_BYTES = 64 << 20
SECONDS = 120

_BLOCK = 1 << 20
_NEEDS_LOGIN = 4
_FORCE_A_TERMINAL = ("CLICOLOR_FORCE", "GH_FORCE_TTY")
_QUIET = {"GH_NO_UPDATE_NOTIFIER": "1", "GH_TELEMETRY": "0", "NO_COLOR": "1"}
_ALLOW_COLOUR = "--allow-escape-sequences"


class Unavailable(Exception):
    """No answer this time: the network or GitHub is down."""


class NotInstalled(Exception):
    pass


class LoggedOut(Exception):
    pass


@dataclass(frozen=True)
class Response:
    status: int
    headers: dict[str, str]
    body: bytes


def api_arguments(host: str, path: str) -> list[str]:
    """GH_HOST would send a command that names no host elsewhere."""
    is_default = host == os.environ.get("GH_HOST", "github.com") == "github.com"
    return ["api", path] if is_default else ["api", path, "--hostname", host]


def colour_arguments() -> list[str]:
    """A recent gh prints a coloured log only with a flag that an older one rejects."""
    return [_ALLOW_COLOUR] if _ALLOW_COLOUR.encode() in _output("api", "--help") else []


def serves(host: str) -> bool:
    """Whether the host is GitHub's or one that the user gave gh. The host itself is not asked."""
    if host in ("github.com", os.environ.get("GH_HOST", "").lower()) or host.endswith(".ghe.com"):
        return True
    return bool(_output("config", "get", "user", "--host", host).strip())


def request(host: str, path: str, *arguments: str) -> Response:
    """A GET. Of a body over MAX_BYTES, only the end is kept."""
    argv = [_program(), *api_arguments(host, path), "--include", *arguments]
    nothing = subprocess.DEVNULL
    with subprocess.Popen(
        argv, env=_environment(), stdin=nothing, stdout=subprocess.PIPE, stderr=nothing
    ) as child:
        timer = threading.Timer(SECONDS, child.kill)
        timer.daemon = True
        timer.start()
        assert child.stdout
        response = _read(child.stdout)
        exit_status = child.wait()
        timer.cancel()
    if exit_status == _NEEDS_LOGIN or response.status == 401:
        raise LoggedOut
    # gh exits with 1 for every status from 300 on, and also for a body that was cut off.
    if not response.status or (exit_status and response.status < 300):
        raise Unavailable
    return response


def _read(output: IO[bytes]) -> Response:
    status_line = output.readline().split()
    status = int(status_line[1]) if status_line[1:] and status_line[1].isdigit() else 0
    headers = {}
    while line := output.readline().strip():
        name, _, value = line.decode("latin-1").partition(":")
        headers[name.lower()] = value.strip()
    blocks = deque(iter(partial(output.read, _BLOCK), b""), maxlen=MAX_BYTES // _BLOCK)
    return Response(status, headers, b"".join(blocks))


def _output(*arguments: str) -> bytes:
    return process.run([_program(), *arguments], env=_environment()).stdout


def _program() -> str:
    if program := process.find_program("gh"):
        return program
    raise NotInstalled


def _environment() -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if name not in _FORCE_A_TERMINAL}
    return {**kept, **_QUIET}
