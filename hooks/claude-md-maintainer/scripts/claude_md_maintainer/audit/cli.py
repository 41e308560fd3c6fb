"""`run.py audit`: prints the findings, and exits with 1 if there are any."""

from __future__ import annotations

import argparse
import json
import sys
from dataclasses import asdict
from pathlib import Path

from claude_md_maintainer.audit import bulk, paths
from claude_md_maintainer.audit.documents import NAMES, Finding, find_documents
from claude_md_maintainer.audit.tasks import Tasks
from claude_md_maintainer.audit.tree import Tree
from hookkit.text import one_line

BUDGET = 150


def run(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="run.py", description="Find what CLAUDE.md and AGENTS.md say that is no longer so."
    )
    parser.add_argument("command", choices=["audit"])
    parser.add_argument("folder", nargs="?", default=".", type=Path, help="default: this one")
    parser.add_argument(
        "--budget", type=int, default=BUDGET, metavar="LINES", help=f"default: {BUDGET}"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    given = parser.parse_intermixed_args(arguments)
    if not given.folder.is_dir():
        parser.error(f"{given.folder} is not a folder; name the project's folder")
    if given.budget < 1:
        parser.error("--budget must be 1 or more")
    findings, sizes = audit(given.folder, given.budget)
    render = _as_json if given.json else _as_text
    sys.stdout.buffer.write(f"{render(findings, sizes, given.budget)}\n".encode("utf-8", "replace"))
    return 1 if findings else 0


def audit(folder: Path, budget: int = BUDGET) -> tuple[list[Finding], dict[str, int]]:
    """The findings, and each instruction file's lines with those of its imports."""
    tree = Tree(folder.resolve())
    documents = find_documents(tree)
    tasks = Tasks(tree)
    findings: set[Finding] = set()
    sizes = {}
    for document in documents:
        if document.problem:
            findings.add(Finding(document.path, 1, "unreadable", document.problem))
        findings.update(
            paths.missing_paths(tree, document),
            paths.missing_imports(tree, document),
            tasks.missing(document),
        )
        if document.path.endswith(NAMES) or document.path.startswith(".claude/rules/"):
            group = bulk.loaded_with(document, documents)
            findings.update(bulk.repeated_lines(group), bulk.over_budget(group, budget))
            sizes[document.path] = bulk.size(group)
    return sorted(findings), sizes


def _as_json(findings: list[Finding], sizes: dict[str, int], budget: int) -> str:
    return json.dumps({"findings": list(map(asdict, findings)), "lines": sizes, "budget": budget})


def _as_text(findings: list[Finding], sizes: dict[str, int], budget: int) -> str:
    if not findings and not sizes:
        return "There is no CLAUDE.md or AGENTS.md here."
    lines = [f"{finding.path}:{finding.line}: {finding.message}" for finding in findings]
    lines += [
        f"{path} has {size} of {budget} lines." for path, size in sizes.items() if size <= budget
    ]
    lines.append(
        {0: "No findings.", 1: "1 finding."}.get(len(findings), f"{len(findings)} findings.")
    )
    return "\n".join(one_line(line, 1000) for line in lines)
