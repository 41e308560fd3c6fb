"""What is remembered of a file between the edits of one session."""

from __future__ import annotations

from hookkit.state import State
from project_checks import NAME, git
from project_checks.text.diff import distance
from project_checks.text.source import plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from project_checks.edits import Edit


class Memory:
    """left: the text after the last check. unused: the keys of findings that wait for the end.

    sound: while `left` has a syntax error, the last text without one.
    """

    def __init__(self, session: str, path: str) -> None:
        self._state = State(NAME, session)
        self._path = path
        saved = self._state.read(path)
        self.left = _text(saved.get("left"))
        self.sound = _text(saved.get("sound"))
        unused = saved.get("unused")
        self.unused = [str(key) for key in unused] if isinstance(unused, list) else []

    def text_before(self, edit: Edit, now: str) -> str | None:
        """The text to hold Claude's work against, or None if there is no telling."""
        before = self._closest(edit, now) if edit.before is None else plain(edit.before)
        return self.sound if self.sound is not None and before == self.left else before

    def save(self) -> None:
        self._state.write(
            self._path, {"left": self.left, "sound": self.sound, "unused": self.unused}
        )

    def _closest(self, edit: Edit, now: str) -> str | None:
        if edit.appended and now.endswith(edit.appended):
            return now[: -len(edit.appended)]
        if edit.replaced and now.count(edit.replaced[1]) == 1:
            return now.replace(edit.replaced[1], edit.replaced[0])
        known = [text for text in (self.left, git.staged_text(self._path)) if text is not None]
        if not known:
            return "" if edit.is_whole else None
        return min(known, key=lambda text: distance(text, now))


def _text(value: object) -> str | None:
    return value if isinstance(value, str) else None
