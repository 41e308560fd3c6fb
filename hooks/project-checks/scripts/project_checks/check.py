"""Formats and lints one file."""

from __future__ import annotations

import os

from project_checks.findings import Finding, read_anything, read_findings, without_old
from project_checks.formatting import small_change
from project_checks.text.diff import split_lines, touched_lines
from project_checks.text.imports import dropped_imports
from project_checks.text.source import Unreadable
from project_checks.tools.table import SCRIPT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from project_checks.text.source import Source
    from project_checks.toolbox import Toolbox
    from project_checks.tools.tool import Outcome, Tool


class Check:
    """One look at a file. `before` is its earlier text, or None if that is unknown.

    text: the file as it is now. findings: the new ones, by tool. failures: for the user, by tool.
    """

    def __init__(self, source: Source, before: str | None, toolbox: Toolbox) -> None:
        self.source = source
        self.text = source.text
        self.formatter = ""
        self.findings: dict[str, list[Finding]] = {}
        self.failures: dict[str, str] = {}
        self._before = before
        self._toolbox = toolbox
        self._name = os.path.basename(source.path)

    @property
    def is_broken(self) -> bool:
        return any(finding.is_syntax for found in self.findings.values() for finding in found)

    def run(self, whole_file: bool) -> None:
        for tool in self._toolbox.tools:
            if tool.row.formats:
                self._format(tool, whole_file)
            else:
                self._lint(tool)

    def look_for_unused(self) -> None:
        """Find what is unused, old or new, and change nothing."""
        for tool in self._toolbox.tools:
            if not tool.row.formats:
                self._lint(tool)
            elif not tool.row.stdin and tool.takes_copies:
                [outcome] = tool.try_on(self.source, self.text)
                self._note(
                    tool, read_anything(outcome.output, self._name) if outcome.status else []
                )
                self._note_imports(tool, outcome)

    def _format(self, tool: Tool, whole_file: bool) -> None:
        if tool.row.stdin:
            [outcome] = tool.try_on(self.source, self.text)
        else:
            outcome = tool.run_on_disk(self.source.path, self.text)
        formatted = tool.formatted(outcome, self.text)
        wanted = self.text if formatted is None else self._to_keep(tool, formatted, whole_file)
        # A new file has no line endings of its own to keep.
        self.source.wants_crlf = self._before == "" and formatted is not None and outcome.is_crlf
        self._save(tool, outcome, wanted)
        if not tool.row.stdin and self.formatter:
            self._note_imports(tool, outcome)
        if outcome.status and tool is self._toolbox.command:
            self._report_command(tool, outcome)
        elif formatted is None:
            self._explain_refusal(tool, outcome)

    def _save(self, tool: Tool, outcome: Outcome, wanted: str) -> None:
        try:
            if not tool.row.stdin:
                from project_checks.in_place import settle

                saved = settle(tool, self.source, outcome, wanted)
            else:
                content = self.source.encode(wanted)
                is_saved = content != self.source.raw and self.source.overwrite(content)
                saved = wanted if is_saved else None
        except (OSError, Unreadable) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            self.failures[tool.name] = f"could not write the file ({cause})"
            return
        if saved is not None:
            self.text, self.formatter = saved, tool.name

    def _to_keep(self, tool: Tool, formatted: str, whole_file: bool) -> str:
        def formatter(*texts: str) -> list[str | None]:
            outcomes = tool.try_on(self.source, *texts)
            return [tool.formatted(*pair) for pair in zip(outcomes, texts)]

        if not tool.takes_copies:
            return formatted
        if self._before is None and not whole_file:
            return self.text
        is_script = tool.name == "prettier" and self._name.endswith(tuple(SCRIPT.split()))
        before = self._before or ""
        return small_change(before, self.text, formatted, formatter, whole_file, is_script)

    def _explain_refusal(self, tool: Tool, outcome: Outcome) -> None:
        """It is Claude's to fix only if the tool accepts the earlier text."""
        if outcome.status and tool.takes_copies:
            [earlier] = tool.try_on(self.source, self._before or "")
            if tool.succeeded(earlier):
                finding = Finding(0, "SyntaxError", outcome.output.strip() or outcome.describe())
                return self._note(tool, [finding])
        self.failures.setdefault(tool.name, outcome.describe())
        return None

    def _lint(self, tool: Tool) -> None:
        found = self._findings_in(tool, self.text)
        if found and self._before is None:
            found = [finding for finding in found if finding.is_syntax]
        elif found and self._before:
            found = self._new_among(found, self._findings_in(tool, self._before))
        if found and any(finding.is_syntax for finding in found):
            self.findings.clear()  # The formatter has said the same.
        self._note(tool, found or [])

    def _findings_in(self, tool: Tool, text: str) -> list[Finding] | None:
        if tool.row.stdin or text != self.text:
            [outcome] = tool.try_on(self.source, text)
        else:
            outcome = tool.run_on_disk(self.source.path, text)
        found = read_findings(outcome.output, self._name)
        if tool.succeeded(outcome) and (found or not outcome.status):
            return found
        if text == self.text:
            self.failures[tool.name] = outcome.describe()
        return None

    def _report_command(self, tool: Tool, outcome: Outcome) -> None:
        found = read_anything(outcome.output.strip() or outcome.describe(), self._name)
        has_places = any(finding.line for finding in found)
        if self._before and tool.takes_copies:
            [earlier] = tool.try_on(self.source, self._before)
            said = (earlier.output.strip() or earlier.describe()) if earlier.status else ""
            found = self._new_among(found, read_anything(said, self._name))
        if has_places and not any(finding.line and not finding.is_unused for finding in found):
            found = [finding for finding in found if finding.line]  # Without the summary.
        if not found and not has_places:
            self.failures[tool.name] = outcome.describe()
        self._note(tool, found)

    def _new_among(self, found: list[Finding], old: list[Finding] | None) -> list[Finding]:
        touched = touched_lines(self._before or "", self.text)
        new = without_old(found, [f.key for f in old or ()], lambda line: line - 1 in touched)
        if old is None or any(finding.is_syntax for finding in old):
            # The tool could not see what was wrong with the earlier text.
            return [finding for finding in new if finding.line - 1 in touched]
        return new

    def _note_imports(self, tool: Tool, outcome: Outcome) -> None:
        """Also after a failure: a fixer fails for what is left when it has removed an import."""
        if outcome.status is None or not outcome.text:
            return
        lines = split_lines(self.text)
        dropped = dropped_imports(self.text, outcome.text)
        new = sorted(dropped & touched_lines(self._before or "", self.text))
        self._note(tool, [Finding(i + 1, f"unused import: {lines[i].strip()}") for i in new])

    def _note(self, tool: Tool, found: list[Finding]) -> None:
        if found:
            self.findings.setdefault(tool.name, []).extend(found)
