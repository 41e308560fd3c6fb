"""An examination as text or as JSON. Commands may hold tokens, so what is quoted is masked."""

import json
from dataclasses import replace
from itertools import groupby
from typing import Any

import click

from hookkit.events import EVENTS
from hookkit.secrets import mask
from hookkit.text import one_line
from hookshelf.doctor.examination import Examination
from hookshelf.findings import Finding, fails
from hookshelf.reporting import MAX_TEXT, as_json, report

MAX_CELL = 80
MAX_MATCHER = 36
Row = dict[str, Any]


def print_json(found: Examination) -> None:
    document = {
        "check": "doctor",
        "ok": not fails(found.findings),
        "project": str(found.project),
        "programs": _programs(found),
        "plugins": _plugins(found),
        "hooks": _hooks(found),
        "probes": _probes(found),
        "findings": list(map(as_json, _findings(found))),
    }
    click.echo(json.dumps(document, indent=2))


def print_text(found: Examination) -> None:
    click.echo(f"{click.style('Project', bold=True)} {one_line(str(found.project), MAX_TEXT)}\n")
    programs = [[p["name"], p["version"] or "-", p["path"] or "missing"] for p in _programs(found)]
    _table("Programs", programs)
    plugins = [
        [p["id"], p["version"] or "-", p["scope"], "on" if p["enabled"] else "off"]
        for p in _plugins(found)
    ]
    _table("Plugins", plugins)
    for event, hooks in groupby(_hooks(found), key=lambda hook: hook["event"]):
        rows = [
            [h["origin"] + ("" if h["runs"] else " (off)"), _matcher(h), h["action"]] for h in hooks
        ]
        _table(event, rows)
    probes = [
        [p["plugin"], p["verdict"], f"{p['milliseconds']} ms", p["about"]] for p in _probes(found)
    ]
    _table("Probes", probes)
    if not found.hooks:
        click.echo("No hooks or monitors found.\n")
    success = "no problems found"
    report(_findings(found), "text", root=found.project, check="doctor", success=success)


def _matcher(hook: Row) -> str:
    return one_line(" if ".join(filter(None, (hook["matcher"] or "*", hook["if"]))), MAX_MATCHER)


def _findings(found: Examination) -> list[Finding]:
    return [replace(f, problem=mask(f.problem), fix=mask(f.fix)) for f in found.findings]


def _programs(found: Examination) -> list[Row]:
    return [{"name": p.name, "version": p.version, "path": p.path} for p in found.programs]


def _plugins(found: Examination) -> list[Row]:
    return [
        {
            "id": install.id,
            "version": install.folder.manifest["version"].text or None,
            "scope": install.scope,
            "enabled": install.enabled,
            "folder": str(install.folder.root),
        }
        for install in found.installs
    ]


def _hooks(found: Examination) -> list[Row]:
    rank = {event: index for index, event in enumerate(EVENTS)}
    return [
        {
            "event": hook.event,
            "matcher": hook.matcher,
            "if": mask(hook.node["if"].text) or None,
            "action": mask(hook.action),
            "origin": hook.origin,
            "file": hook.node.file.as_posix(),
            "line": hook.node.where.line,
            "runs": hook.runs,
        }
        for hook in sorted(found.hooks, key=lambda h: (rank.get(h.event, len(rank)), h.event))
    ]


def _probes(found: Examination) -> list[Row]:
    return [
        {
            "plugin": own.label,
            "about": outcome.about,
            "passed": outcome.passed,
            "verdict": outcome.verdict,
            "answer": outcome.answer,
            "milliseconds": round(outcome.seconds * 1000),
        }
        for own, outcome in found.probes
    ]


def _table(heading: str, rows: list[list[str]]) -> None:
    if not rows:
        return
    cells = [[one_line(cell, MAX_CELL) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    click.secho(one_line(heading, MAX_CELL), bold=True)
    for row in cells:
        click.echo("  " + "  ".join(map(str.ljust, row, widths)).rstrip())
    click.echo()
