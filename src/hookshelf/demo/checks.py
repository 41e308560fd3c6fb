"""Holding a scene's expectations against what really happened."""

import re

from hookshelf.demo.scenes import Data
from hookshelf.errors import HookshelfError
from hookshelf.host import Host
from hookshelf.host.session import Session
from hookshelf.host.terminal import Terminal
from hookshelf.narration import Narrator

EVIDENCE_SHOWN = 600


class Checker:
    def __init__(self, host: Host, session: Session, narrator: Narrator) -> None:
        self._host = host
        self._session = session
        self._narrator = narrator

    def verify(self, check: Data) -> None:
        evidence = self._evidence(check)
        found = re.search(check.get("matches") or check["lacks"], evidence, re.MULTILINE)
        if found and "lacks" in check:
            raise HookshelfError(f"Not so: {check['that']}\nFound {found[0]!r}.")
        if not found and "matches" in check:
            seen = evidence[-EVIDENCE_SHOWN:] or "(nothing)"
            raise HookshelfError(f"Not so: {check['that']}\nNo {check['matches']!r} in:\n{seen}")
        self._narrator.catch_up(self._session.record)
        if "command" in check:
            self._narrator.line("We look", f"$ {check['command']}\n{evidence}")
        elif found and check.get("quote"):
            for_user = check["in"] in ("screen", "raw")
            label = "You are shown" if for_user else "Claude is told"
            self._narrator.line(label, found[0], "yellow")
        self._narrator.line("ok", check["that"], "green")

    def await_evidence(self, check: Data) -> None:
        """On a terminal things happen in their own time."""
        if isinstance(self._session, Terminal) and "matches" in check:
            pattern = re.compile(check["matches"], re.MULTILINE)
            self._session.wait_until(
                lambda: pattern.search(self._evidence(check)), f"this: {check['that']}"
            )

    def _evidence(self, check: Data) -> str:
        if "command" in check:
            return self._host.sh(check["command"])
        session, record = self._session, self._session.record
        match check["in"]:
            case "result":
                return record.results[-1].text if record.results else ""
            case "context":
                return "\n".join(record.context)
            case "messages":
                return "\n".join(record.messages)
            case "requests":
                return "\n".join(request.text for request in record.requests)
            case "screen" if isinstance(session, Terminal):
                return session.screen
            case "raw" if isinstance(session, Terminal):
                return session.raw.decode(errors="replace")
        raise HookshelfError(f'A check in "{check["in"]}" needs "terminal": true in its scene.')
