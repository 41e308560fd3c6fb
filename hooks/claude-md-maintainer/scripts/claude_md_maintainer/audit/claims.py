"""Which lines claim that what they name exists."""

from __future__ import annotations

import re
from typing import Iterator

from claude_md_maintainer.audit.documents import Document
from claude_md_maintainer.audit.markdown import Line

_NO_CLAIM = re.compile(
    r"(?i)\be\.g\b|\b(?:for example|for instance|such as|example:|if (?:it exists|present|any)"
    r"|no longer|formerly|previously|used to be|(?:was|were|been|are) (?:removed|deleted|renamed|moved)"
    r"|there is no|there are no|(?:does|do) ?n[o']t exist|not yet|planned|to be created"
    r"|creates?|generates|writes|outputs|produces|(?:written|saved|output) to)\b"
)
_RULED_OUT = re.compile(
    r"(?i)(?:\b(?:not|no|never|instead of|rather than)|n't)(?: use| run| add)? +`[^`]+`"
)


def claims(document: Document) -> Iterator[Line]:
    """The lines, up to where they turn to an example, to history or to something yet to be made."""
    for line in document.lines:
        if line.is_ignored or line.language == "fence":
            continue
        text = line.text
        if line.language is None:
            text = _RULED_OUT.sub("", text)
            cue = _NO_CLAIM.search(re.sub(r"`[^`]*`", lambda code: "_" * len(code[0]), text))
            if cue:
                text = "" if _looks_back(cue[0]) else text[: cue.start()]
        yield Line(line.number, text, line.language, line.heading, False)


def _looks_back(cue: str) -> bool:
    """These follow the name that they are about."""
    return cue.lower().startswith(
        ("if ", "no longer", "was", "were", "been", "are", "do", "not", "to be", "planned")
    )
