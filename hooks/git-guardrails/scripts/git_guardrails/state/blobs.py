"""The id that git would give a file. Asking git would add a tenth to the time of a refusal."""

from __future__ import annotations

import os

from hookkit import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hashlib import sha1
else:
    # hashlib loads OpenSSL, which takes longer than git does. Some builds have nothing else.
    try:
        from _sha1 import sha1
    except ImportError:
        from hashlib import sha1

_MAX_BYTES = 20_000_000
_SHA256_DIGITS = 64


def blob_id(file: str, like: str) -> str:
    """In the format of the id `like`; "" for a link, a folder, or a huge or unreadable file."""
    try:
        if os.path.islink(file) or os.path.getsize(file) > _MAX_BYTES:
            return ""
        content = files.read_start(file, _MAX_BYTES)
    except OSError:
        return ""
    blob = b"blob %d\0%b" % (len(content), content)
    if len(like) == _SHA256_DIGITS:
        from hashlib import sha256

        return sha256(blob).hexdigest()
    return sha1(blob).hexdigest()
