"""The programs that can play a sound, in the order in which they are tried."""

from __future__ import annotations

import array
import io
import wave

from hookkit import process
from permission_whistle.settings import WHISTLE

LONGEST_SECONDS = 10
_PLAY_STDIN = (
    "$wav = New-Object IO.MemoryStream; [Console]::OpenStandardInput().CopyTo($wav); "
    "$wav.Position = 0; (New-Object Media.SoundPlayer $wav).PlaySync()"
)

# These decode a file themselves, at a volume.
_DECODERS = {
    "afplay": ["-v", "{fraction}"],
    "pw-play": ["--volume={fraction}"],
    "paplay": ["--volume={of_65536}"],
}
# These have no volume and take only WAV (aplay plays anything else as loud noise), so they get a
# scaled WAV on stdin. That also spares WSL a Windows path.
_WAV_ONLY = {
    "aplay": ["-q"],
    "powershell.exe": ["-NoProfile", "-NonInteractive", "-Command", _PLAY_STDIN],
}


def installed() -> list[str]:
    return [name for name in (*_DECODERS, *_WAV_ONLY) if process.find_program(name)]


def play(sound: str, volume: float) -> tuple[str, str] | None:
    """The player and the file that worked. The whistle stands in for a sound that none can play."""
    for file in dict.fromkeys((sound, WHISTLE)):
        for player in installed():
            if _plays(player, file, volume):
                return player, file
    return None


def _plays(player: str, file: str, volume: float) -> bool:
    try:
        if player in _DECODERS:
            levels = {"fraction": f"{volume:.2f}", "of_65536": round(volume * 65536)}
            argv, stdin = [*(word.format(**levels) for word in _DECODERS[player]), file], b""
        else:
            argv, stdin = _WAV_ONLY[player], _scaled_wav(file, volume)
        return process.run([player, *argv], stdin=stdin, timeout=LONGEST_SECONDS).status == 0
    except TimeoutError:
        # A long sound of the user's has been heard by now. The whistle takes half a second.
        return file != WHISTLE
    except (OSError, EOFError, wave.Error):
        return False


def _scaled_wav(file: str, volume: float) -> bytes:
    with wave.open(file) as source:
        if source.getsampwidth() != 2:
            raise wave.Error("not 16-bit")
        shape = source.getparams()
        samples = array.array("h", source.readframes(LONGEST_SECONDS * shape.framerate))
    scaled = io.BytesIO()
    with wave.open(scaled, "wb") as target:
        target.setparams(shape)
        target.writeframes(array.array("h", (int(sample * volume) for sample in samples)))
    return scaled.getvalue()
