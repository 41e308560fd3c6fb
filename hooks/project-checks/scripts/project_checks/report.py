"""The words for Claude and for the user. Whatever is quoted is masked first, then cut."""

from __future__ import annotations

import os

from hookkit.secrets import mask
from hookkit.text import one_line, printable, shorten
from project_checks.text.diff import differences, split_lines
from project_checks.trust import is_inside

TYPE_CHECKING = False
if TYPE_CHECKING:
    from project_checks.findings import Finding

MAX_CHANGED_LINES = 30
MAX_FINDING_LINES = 20
_MAX_WIDTH = 240
_MAX_MASKED = 100_000


class Report:
    """About one file."""

    def __init__(self, path: str, project: str) -> None:
        self._project = project
        root = os.path.realpath(project)
        self.name = one_line(os.path.relpath(path, root) if is_inside(path, root) else path, 300)

    def changes(self, tool: str, written: str, now: str) -> str:
        lines = split_lines(now)
        shown: list[int] = []
        for _, _, start, end in differences(split_lines(written), lines):
            # Where lines were only removed, the lines around the gap show it.
            shown += range(start, end) or range(max(start - 1, 0), min(start + 1, len(lines)))
        shown = sorted(set(shown))
        quoted = self._excerpt(lines, shown[:MAX_CHANGED_LINES])
        if len(shown) > MAX_CHANGED_LINES:
            more = len(shown) - MAX_CHANGED_LINES
            quoted.append(f"… and {more} more. Read the file before you edit those.")
        return "\n".join([f"{tool} formatted {self.name}. The changed lines now read:", *quoted])

    def findings(self, heading: str, found: list[Finding]) -> str:
        lines = self._safe("\n".join(finding.shown for finding in found)).split("\n")
        quoted = [shorten(line, _MAX_WIDTH) for line in lines[:MAX_FINDING_LINES]]
        if len(lines) > MAX_FINDING_LINES:
            quoted.append("… and more.")
        return "\n".join([heading, *quoted])

    def failure(self, tool: str, cause: str) -> str:
        return f"{self.name} was not checked by {tool}, which {one_line(self._safe(cause), 400)}"

    def _excerpt(self, lines: list[str], indexes: list[int]) -> list[str]:
        """Masked with the text around them, since a line of a key is known only by its header."""
        if not indexes:
            return []
        start = max(indexes[0] - 100, 0)
        window = lines[start : indexes[-1] + 100]
        masked = self._masked("".join(window)).split("\n")
        if len(masked) != "".join(window).count("\n") + 1:
            kept = set(masked)
            masked = [line if line in kept else "[masked]" for line in "".join(window).split("\n")]
        return [f"{i + 1}\t{shorten(printable(masked[i - start]), _MAX_WIDTH)}" for i in indexes]

    def _safe(self, text: str) -> str:
        return self._masked(printable(text[:_MAX_MASKED]))

    def _masked(self, text: str) -> str:
        return mask(text, self._project)
