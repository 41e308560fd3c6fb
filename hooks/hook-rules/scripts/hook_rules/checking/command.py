"""`run.py check [PROJECT]` lists and checks each rule. `run.py reference` prints RULES.md."""

from __future__ import annotations

import argparse
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Iterator

from hook_rules.checking import reach
from hook_rules.checking.doubts import doubts
from hook_rules.checking.examples import examples
from hook_rules.checking.faults import faults_of, ignored_keys, read_files, strays
from hook_rules.reading.rule_file import RuleFile
from hook_rules.regexes import is_only_a_name
from hook_rules.subject import kinds_of, main_field
from hookkit.text import listing, one_line, printable

if TYPE_CHECKING:
    from hook_rules.model import Condition, Rule

_OBJECTS = {
    "bash": "a shell command",
    "file": "a file change",
    "read": "a read or search",
    "stop": "the end of a turn (Claude goes on once)",
    "prompt": "a prompt",
    "all": "any tool call, prompt or end of a turn",
}
_ACTIONS = {"warn": "warns about", "ask": "asks you about", "block": "blocks"}
_IN_WORDS = {
    "file_path": "the file_path of a read",
    "content": "another tool's content",
    "tool_input": "any value in tool_input",
}
_TESTS = {
    "regex_match": ("matches", "does not match"),
    "contains": ("contains", "lacks"),
    "equals": ("is",),
    "starts_with": ("starts with",),
    "ends_with": ("ends with",),
}


def run(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="run.py", description="Lists and checks your rules.")
    parser.add_argument("command", choices=["check", "reference"])
    parser.add_argument("project", nargs="?", default=os.environ.get("CLAUDE_PROJECT_DIR", "."))
    given = parser.parse_args(arguments)
    if given.command == "reference":
        sys.stdout.buffer.write((Path(__file__).resolve().parents[3] / "RULES.md").read_bytes())
        return 0
    project = os.path.abspath(given.project)
    if not os.path.isdir(project):
        parser.error(f"{project} is not a folder")
    return _check(project)


def _check(project: str) -> int:
    lines, faulty, doubtful = [], 0, 0
    files = read_files(project)
    for file in files:
        faults = [f"FAULT {fault}" for fault in faults_of(file, project)]
        notes = [f"DOUBT {d}" for d in doubts(file.rule)] if file.enabled and file.usable else []
        faulty += bool(faults)
        doubtful += bool(notes)
        details = [*_description(file, project), *notes, *faults]
        lines += [f"{file.rule['name']}  ({file.rule['path']})", *(f"  {d}" for d in details), ""]
    unread = [f"FAULT {stray}\n" for stray in strays(project, files)]
    faulty += len(unread)
    count = len(files) + len(unread)
    total = f"Rules: {count}. With faults: {faulty}. With doubts: {doubtful}."
    lines += [
        *unread,
        total if count else f"No rules. Add one as {project}/.claude/hookify.NAME.md.",
    ]
    sys.stdout.buffer.write(printable("\n".join(lines) + "\n").encode("utf-8", "replace"))
    return 1 if faulty else 0


def _description(file: RuleFile, project: str) -> Iterator[str]:
    rule = file.rule
    if not (file.enabled and file.usable):
        yield "NEVER FIRES: it is broken." if file.enabled else "Switched off."
        return
    yield _summary(rule)
    yield from (f"  {_describe(condition, rule)}" for condition in rule["conditions"])
    if reach.always_fires(rule, project):
        yield "ALWAYS FIRES. If that is not meant, narrow it or set `enabled: false`."
    if ignored := ignored_keys(file):
        yield f"Ignored keys: {listing(ignored)}."
    if count := len(list(examples(file))):
        yield f"Examples run: {count}."


def _summary(rule: Rule) -> str:
    no_call = set(rule["events"]) <= {"stop", "prompt"}
    action = "warn" if rule["action"] == "ask" and no_call else rule["action"]
    objects = [f"a call of {tool}" for tool in rule["tools"]] or [
        _OBJECTS[event] for event in rule["events"]
    ]
    return f"It {_ACTIONS[action]} {' or '.join(objects)}{' when' if rule['conditions'] else '.'}"


def _describe(condition: Condition, rule: Rule) -> str:
    patterns = [f"`{one_line(pattern, 200)}`" for pattern in condition["patterns"]]
    test = _TESTS[condition["test"]][condition["negated"]]
    field = condition["field"] or " or ".join(
        _main_text(rule, kind, condition["patterns"]) for kind in kinds_of(rule)
    )
    return f"{field} {test} {(' and ' if condition['negated'] else ' or ').join(patterns)}"


def _main_text(rule: Rule, kind: str, patterns: list[str]) -> str:
    field = main_field(rule, kind)
    if kind == "file" and any("\\." in pattern for pattern in patterns):
        return "the file's name" + ("" if all(map(is_only_a_name, patterns)) else f" or {field}")
    return _IN_WORDS.get(field, field)
