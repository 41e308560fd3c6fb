"""The bell for a held prompt.

The host drops the terminal sequence of a reply that blocks a prompt, and of any reply that ends
after that one. So a second handler rings, and the one that blocks waits for it.
"""

from __future__ import annotations

import time

from hookkit.replies import Reply, to_terminal
from hookkit.state import State
from hookkit.system import getenv

LONGEST_WAIT = 1.0
TIME_TO_EXIT = 0.1


def ring_bell(state: State) -> Reply | None:
    return to_terminal("\a") if state.write("bell", {"at": time.time()}) else None


def wait_for_bell(state: State) -> None:
    if getenv("CLAUDE_CODE_SESSION_ATTENDED") == "0":
        return
    start = time.time()
    while time.time() < start + LONGEST_WAIT and not state.read("bell"):
        time.sleep(0.01)
    state.forget("bell")
    time.sleep(TIME_TO_EXIT)
