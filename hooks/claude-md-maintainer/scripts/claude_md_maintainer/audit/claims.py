"""Which lines claim that what they name exists."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Iterator

from claude_md_maintainer.audit.documents import Document
from claude_md_maintainer.audit.markdown import Line

_CODE_SPAN = re.compile(r"`[^`]{1,500}`")
# What follows these is an example, a thing of the past, or yet to be made.
_BEFORE_NO_CLAIM = re.compile(
    r"(?i)\b(?:e\.g|for example|for instance|such as|examples?(?=:)|formerly|previously|used to be"
    r"|there (?:is|are) no|creates?|generates|writes|outputs|produces"
    r"|(?:written|saved|output) to)\b"
)
_ANYWHERE_NO_CLAIM = re.compile(
    r"(?i)\b(?:if (?:it exists|present|any)|no longer|(?:does|do) ?n[o']t exist|not yet|planned"
    r"|to be created|(?:was|were|been) (?:removed|deleted|renamed|moved)"
    r"|(?:that|other|another|separate|sibling|upstream) repo(?:sitory)?)\b"
)
_RULED_OUT = re.compile(
    r"(?i)(?:\b(?:not|no|never|instead of|rather than)|n't)(?: use| run| add)? `[^`]{1,500}`"
)


def claims(document: Document) -> Iterator[Line]:
    """The lines, without those parts that name something only to speak of it."""
    for line in document.lines:
        if not line.is_ignored:
            yield line if line.language is not None else replace(line, text=_claimed(line.text))


def _claimed(text: str) -> str:
    text = _RULED_OUT.sub("", text)
    prose = _CODE_SPAN.sub(lambda code: "_" * len(code[0]), text)
    if _ANYWHERE_NO_CLAIM.search(prose):
        return ""
    cue = _BEFORE_NO_CLAIM.search(prose)
    return text[: cue.start()] if cue else text
