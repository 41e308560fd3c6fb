"""The user's options."""

from __future__ import annotations

import os

from hookkit.config import Config

PLUGIN = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
WHISTLE = os.path.join(PLUGIN, "sounds", "whistle.wav")
OUTPUTS = ("auto", "sound", "terminal")
MAX_SOUND_BYTES = 20_000_000


class Settings:
    def __init__(self, options: Config) -> None:
        self.volume = options.number("volume", 70, 0, 100) / 100
        self.cooldown = options.number("cooldown_seconds", 3, 0, 3600)
        self.on_finish = options.boolean("on_finish", False)
        self.sound = _sound(options)
        self.output = options.string("output", "auto").lower()
        if self.output not in OUTPUTS:
            options.complain("output", f'"output" is ignored: write {" or ".join(OUTPUTS)}')
            self.output = "auto"
        self.problems = options.problems()


def _sound(options: Config) -> str:
    path = os.path.expanduser(options.string("sound") or WHISTLE)
    if os.path.isabs(path) and os.path.isfile(path) and os.path.getsize(path) <= MAX_SOUND_BYTES:
        return path
    wanted = "the absolute path of a file of at most 20 MB"
    options.complain("sound", f'"sound" is ignored: {path} is not {wanted}')
    return WHISTLE
