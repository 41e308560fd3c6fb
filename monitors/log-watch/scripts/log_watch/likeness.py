"""Which events are repeats of one another, and which are merely alike."""

from __future__ import annotations

import re
from functools import lru_cache

from log_watch.events import Event

_COMPARED = 1000
_DIGITS = bytes.maketrans(b"123456789", b"000000000")
# Applied to each word, once every digit is a zero.
_VARYING = re.compile(
    rb"(?<![0A-Za-z])(?:(?<=id[=:])(?<![^_.-]id[=:])[\w-]+|(?<=Id[=:])[\w-]+"
    rb"|\b(?:[0a-fA-F]{8}(?:-[0a-fA-F]{4}){3}-[0a-fA-F]{12}"
    rb"|[0a-fA-F]{1,4}(?:::?[0a-fA-F]{1,4}){3,}"  # IPv6 and MAC addresses
    rb"|[0b-df-hj-np-tvwxz]{8,10}-[0b-df-hj-np-tvwxz]{5}"  # the end of a pod's name
    rb"|[kKMGT]i?B|0x[0a-fA-F]+|(?=[a-fA-F]*0)[0a-fA-F]{4,}|[a-f]{8,}"
    rb"|Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|[AP]M)\b"
    rb"|(?=[A-Za-z]*0+[A-Za-z]+0)[0A-Za-z]{6,}|(?=[A-Za-z]*0)[0A-Za-z]{20,})"
    rb"|(?:(?<!\w)-)?0+(?:[.,hm]0+)*(?:(?:[mnu]|\xc2\xb5)?s\b|[kKMGT]i?B\b)?"
)
_MIXED_CASE = re.compile(rb"(?<![0A-Za-z])(?=[0a-z]*[A-Z])(?=[0A-Z]*[a-z])[0A-Za-z]{10,}")
_SYLLABLE = re.compile(rb"[A-Z]?[a-z]+|[A-Z]{1,3}|0+")
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")


def fingerprint(event: Event) -> bytes:
    """The same for events that differ only in times, ids and numbers."""
    text = "\n".join(event.parts)
    if len(text) > 2 * _COMPARED:
        text = "\n".join([part[:_COMPARED] + part[_COMPARED:][-_COMPARED:] for part in event.parts])
    zeroed = text.encode("utf-8", "replace").translate(_DIGITS, b"\"'")
    # The value after "id: " joins its name.
    steady = map(_without_varying, zeroed.replace(b"d: ", b"d:").split())
    return b" ".join(steady) + event.place.encode("utf-8", "replace")


@lru_cache(maxsize=256)
def words(fingerprint: bytes) -> frozenset[bytes]:
    return frozenset(_WORD.findall(fingerprint)[:60])


def are_alike(some: frozenset[bytes], others: frozenset[bytes]) -> bool:
    """Whether two messages seem to come from one template, with another name filled in."""
    return len(some & others) * 3 >= max(len(some), len(others)) * 2 or len(some ^ others) <= 2


@lru_cache(maxsize=1024)
def _without_varying(word: bytes) -> bytes:
    if not word.islower():
        word = _MIXED_CASE.sub(_zero_if_random, word)
    return _VARYING.sub(b"0", word)


def _zero_if_random(name: re.Match[bytes]) -> bytes:
    """Letters drawn by chance change their case far more often than those of a name do."""
    is_random = len(_SYLLABLE.findall(name[0])) > max(4, len(name[0]) / 3)
    return b"0" if is_random else name[0]
