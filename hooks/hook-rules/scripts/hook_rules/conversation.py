"""The `transcript` field: the lines of the session's file that show what was said and done."""

from __future__ import annotations

import re
from io import BytesIO

from hookkit import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Sequence

MAX_BYTES = 500_000_000
# The other entries hold the system prompt and the tools' descriptions, which name test commands.
_MESSAGE = re.compile(rb'"type": ?"(?:user|assistant)"')
# A rule that looks for `pytest` must not be satisfied by its own "Run pytest" (which follows
# `**[name]**`), by its own file, or by Claude's thoughts.
_NO_EVIDENCE = (b"]**\\n", b"Stop hook feedback", b".claude/hookify.", b'"type":"thinking"')
_BLOCK = 1 << 18


def conversation(path: str, holding: Sequence[str] = ("",)) -> str:
    """Empty if the file cannot be read. Of a larger file than MAX_BYTES, the end is used.

    Stretches that hold none of the texts in `holding` are left out.
    """
    wanted = [text.encode("utf-8", "replace") for text in holding]
    blocks = []
    try:
        with files.open_regular(path) as file:
            file.seek(max(0, file.seek(0, 2) - MAX_BYTES))
            while block := file.read(_BLOCK) + file.readline():
                if not any(text in block for text in wanted):
                    continue
                block = b"".join(filter(_MESSAGE.search, BytesIO(block)))
                for mark in _NO_EVIDENCE:
                    block = _without_lines(block, mark)
                blocks.append(block.decode("utf-8", "replace"))
    except (OSError, ValueError):
        return ""
    return "".join(blocks)


def _without_lines(block: bytes, mark: bytes) -> bytes:
    kept, start = [], 0
    while (found := block.find(mark, start)) >= 0:
        kept.append(block[start : block.rfind(b"\n", 0, found) + 1])
        start = block.find(b"\n", found) + 1 or len(block)
    return b"".join([*kept, block[start:]])
