"""`run.py test` for the user, and `run.py play`, which the hook starts in the background."""

from __future__ import annotations

import argparse
import os
import shlex
import sys

from hookkit.options import load_options
from permission_whistle import NAME, players, terminal
from permission_whistle.call import note_outcome, why_no_sound
from permission_whistle.settings import Settings


def run_command(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog=NAME, description="Play the sound.")
    parser.add_argument(
        "command", choices=["test", "play"], help="`test` says which player it used"
    )
    if parser.parse_args(arguments).command == "test":
        return _test(Settings(load_options(NAME, outside_hook=True)))
    settings = Settings(load_options(NAME))
    note_outcome(players.play(settings.sound, settings.volume) is not None)
    return 0


def _test(settings: Settings) -> int:
    for problem in settings.problems:
        print(problem)
    reason = why_no_sound(settings)
    played = None if reason else players.play(settings.sound, settings.volume)
    if played:
        player, file = played
        print(f"Played {os.path.basename(file)} with {player} at {settings.volume:.0%}.")
        return 0
    failed = f"{', '.join(players.installed())} could not play it"
    print(
        f"No sound, as {reason or failed}. The terminal's bell and notification are used instead."
    )
    if sys.stdout.isatty():
        print(terminal.notification("A test of permission-whistle", os.getcwd()), end="")
    else:
        command = shlex.join(["python3", os.path.abspath(sys.argv[0]), "test"])
        print(f"They cannot be tested from here. In a terminal, run: {command}")
    return 0 if reason else 1
