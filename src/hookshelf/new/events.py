"""Fits the hook template to an event, since not every event takes the template's reply."""

import json
import re
from pathlib import Path
from string import Template

from hookkit.events import EVENTS
from hookkit.testing import payload
from hookkit.text import closest
from hookshelf.errors import HookshelfError
from hookshelf.new.draft import Draft
from hookshelf.new.names import package_name
from hookshelf.sync.readmes import settings_text

TEMPLATE_EVENT = "PreToolUse"
_STARTERS = Path(__file__).with_name("starters")
_DESCRIPTIONS = {
    "message": "Tells you about each $event event.",
    "record": "Notes when $event last fired.",
    "worktree": "Makes each work tree with git.",
}
_ABOUT = r"^## What it does\n.*?(?=^## Install\n)"
_WORKTREE_TIMEOUT = 60


def fit_to_event(draft: Draft, event: str) -> None:
    _check_event(event)
    if event == TEMPLATE_EVENT:
        draft.manifest["description"] = "Keeps Claude from editing lock files by hand."
        return
    starter = _starter_for(event)
    values = {"name": draft.name, "event": event, "when": EVENTS[event].when}

    def filled(file: str) -> str:
        return Template((_STARTERS / starter / file).read_text("utf-8")).substitute(values)

    package, files = package_name(draft.name), draft.files
    files[f"scripts/{package}/main.py"] = filled("main.py.in")
    files[f"tests/test_{package}.py"] = filled("test.py.in")
    files["README.md"] = re.sub(
        _ABOUT, filled("about.md.in"), files["README.md"], flags=re.MULTILINE | re.DOTALL
    )
    files["hooks/hooks.json"] = _hooks_json(files["hooks/hooks.json"], event)
    draft.manifest["description"] = Template(_DESCRIPTIONS[starter]).substitute(values)


def _check_event(event: str) -> None:
    if event not in EVENTS:
        meant = closest(event, list(EVENTS))
        advice = f"Did you mean {meant}?" if meant else f"There are: {', '.join(EVENTS)}."
        raise HookshelfError(f"{event!r} is not a hook event. {advice}")


def _starter_for(event: str) -> str:
    if event == "WorktreeCreate":
        return "worktree"
    return "message" if EVENTS[event].tells_user else "record"


def _hooks_json(template: str, event: str) -> str:
    (handler,) = json.loads(template)["hooks"][TEMPLATE_EVENT][0]["hooks"]
    if event == "WorktreeCreate":
        handler["timeout"] = _WORKTREE_TIMEOUT
    group = {"hooks": [handler]}
    # FileChanged watches only the files that its matcher names. A tool event without one would
    # start Python on every call.
    field = EVENTS[event].matches
    if field in ("tool_name", "file_path"):
        group = {"matcher": payload(event)[field], **group}
    return settings_text({event: [group]}) + "\n"
