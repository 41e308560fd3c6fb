"""Writes sounds/whistle.wav: two notes, the second sliding up, as one whistles for attention."""

import array
import math
import wave
from pathlib import Path

RATE = 22_050
LOUDNESS = 0.6 * 32_767
FADE_SECONDS = 0.02
# The seconds, first pitch and last pitch in Hz of each part. No pitch is a rest.
PARTS = [(0.16, 1250, 1400), (0.05, 0, 0), (0.28, 1650, 2200)]


def samples() -> "array.array[int]":
    result = array.array("h")
    for seconds, first, last in PARTS:
        for step in range(int(seconds * RATE)):
            time = step / RATE
            turns = first * time + (last - first) * time**2 / (2 * seconds)
            fade = min(1, time / FADE_SECONDS, (seconds - time) / FADE_SECONDS)
            result.append(round(LOUDNESS * fade * math.sin(2 * math.pi * turns)))
    return result


def main() -> None:
    with wave.open(str(Path(__file__).resolve().parents[1] / "sounds/whistle.wav"), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(samples())


if __name__ == "__main__":
    main()
