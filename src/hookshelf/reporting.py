"""Prints findings as text, as JSON, or as GitHub annotations with a job summary."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import click

from hookkit.text import one_line
from hookshelf.findings import Finding, Location

MAX_TEXT = 1000
# GitHub drops a step's whole summary once it passes 1 MiB.
MAX_SUMMARY_ROWS = 150
_COLOURS = {"error": "red", "warning": "yellow", "notice": "cyan"}

format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "json", "github"]),
    default="text",
    show_default=True,
    help="github writes annotations, and a job summary to $GITHUB_STEP_SUMMARY.",
)


def report(
    findings: Iterable[Finding], output_format: str, *, root: Path, check: str, success: str
) -> None:
    """Print the findings of the command `check`, or else the one line `success`.

    Files are shown relative to `root`.
    """
    shown = sorted({_relative(finding, root) for finding in findings})
    if output_format == "json":
        click.echo(json.dumps({"check": check, "findings": list(map(as_json, shown))}, indent=2))
        return
    outcome = _tally(shown) or success
    for finding in shown:
        click.echo(_annotation(finding) if output_format == "github" else _text(finding))
    click.echo(f"{check}: {outcome}")
    if output_format == "github" and (path := os.environ.get("GITHUB_STEP_SUMMARY")):
        with open(path, "a", encoding="utf-8") as summary:
            summary.write(_summary(shown, check, outcome))


def _relative(finding: Finding, root: Path) -> Finding:
    file, line = finding.where.file, finding.where.line
    if file.is_relative_to(root):
        return replace(finding, where=Location(file.relative_to(root), line))
    return finding


def as_json(finding: Finding) -> dict[str, object]:
    return {
        "file": finding.where.file.as_posix(),
        "line": finding.where.line or None,
        "level": finding.level,
        "rule": finding.rule,
        "problem": finding.problem,
        "fix": finding.fix,
    }


def _tally(findings: list[Finding]) -> str:
    counts = Counter(finding.level for finding in findings)
    return ", ".join(f"{n} {level}{'s' * (n > 1)}" for level, n in sorted(counts.items()))


def _plain(text: str) -> str:
    """Text that neither a terminal nor a CI runner acts on."""
    # The runner obeys ##[command] anywhere in a line, and ::command at its start.
    return re.sub(r"^:(?=:)|##(?=\[)", r"\g<0> ", one_line(text, MAX_TEXT))


def _place(where: Location) -> str:
    return _plain(where.file.as_posix()) + (f":{where.line}" if where.line else "")


def _text(finding: Finding) -> str:
    level = click.style(finding.level, fg=_COLOURS[finding.level], bold=True)
    heading = f"{_place(finding.where)}: {level}: {_plain(finding.problem)} [{finding.rule}]"
    return f"{heading}\n    {_plain(finding.fix)}" if finding.fix else heading


def _annotation(finding: Finding) -> str:
    properties = {
        "file": _plain(finding.where.file.as_posix()),
        "line": str(finding.where.line or ""),
        "title": finding.rule,
    }
    listed = ",".join(
        f"{name}={value.replace('%', '%25').replace(':', '%3A').replace(',', '%2C')}"
        for name, value in properties.items()
        if value
    )
    message = f"{_plain(finding.problem)} {_plain(finding.fix)}".strip().replace("%", "%25")
    return f"::{finding.level} {listed}::{message}"


def _summary(findings: list[Finding], check: str, outcome: str) -> str:
    lines = [f"### {check}", "", _markdown(outcome), ""]
    if findings:
        lines += ["| Where | Level | Problem | Fix |", "|---|---|---|---|"]
    for finding in findings[:MAX_SUMMARY_ROWS]:
        cells = (_place(finding.where), finding.level, finding.problem, finding.fix)
        lines.append(f"| {' | '.join(map(_markdown, cells))} |")
    if len(findings) > MAX_SUMMARY_ROWS:
        lines += ["", f"The log has the other {len(findings) - MAX_SUMMARY_ROWS}."]
    return "\n".join(lines) + "\n\n"


def _markdown(text: str) -> str:
    """The text with all punctuation escaped, so that it makes no markup, link or table cell."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", one_line(text, MAX_TEXT))
