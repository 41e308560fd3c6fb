"""`run.py check [PROJECT]`: lists each rule with what it will do, and runs its examples."""

from __future__ import annotations

import argparse
import os
import sys
from typing import TYPE_CHECKING, Iterator

from hook_rules import store
from hook_rules.checking import reach
from hook_rules.checking.examples import examples, fires
from hook_rules.reading.rule_file import RuleFile
from hookkit.text import one_line, printable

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
_TESTS = {
    "regex_match": ("matches", "does not match"),
    "contains": ("contains", "lacks"),
    "equals": ("is",),
    "starts_with": ("starts with",),
    "ends_with": ("ends with",),
}


def run(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="run.py", description="Lists and checks your rules.")
    parser.add_argument("command", choices=["check"])
    parser.add_argument("project", nargs="?", default=os.environ.get("CLAUDE_PROJECT_DIR", "."))
    project = os.path.abspath(parser.parse_args(arguments).project)
    if not os.path.isdir(project):
        parser.error(f"{project} is not a folder")
    lines, faulty = [], 0
    paths = store.rule_files(project)
    for file in map(RuleFile, paths):
        faults = list(_faults(file, project)) if file.enabled else []
        faulty += bool(faults)
        details = [*_description(file, project), *(f"FAULT {fault}" for fault in faults)]
        lines += [f"{file.rule['name']}  ({file.rule['path']})", *(f"  {d}" for d in details), ""]
    none = f"No rules. Add one as {project}/.claude/hookify.NAME.md."
    lines.append(f"Rules: {len(paths)}. With faults: {faulty}." if paths else none)
    sys.stdout.buffer.write(printable("\n".join(lines) + "\n").encode("utf-8", "replace"))
    return 1 if faulty else 0


def _description(file: RuleFile, project: str) -> Iterator[str]:
    rule = file.rule
    if not (file.enabled and file.usable):
        yield "NEVER FIRES: it is broken." if file.enabled else "Switched off."
        return
    yield _summary(rule)
    yield from (f"  {_describe(condition)}" for condition in rule["conditions"])
    if reach.always_fires(rule, project):
        yield "ALWAYS FIRES. If that is not meant, narrow it or set `enabled: false`."
    yield from (f"Line {line}: {doubt}" for line, doubt in reach.doubts(rule))
    if count := len(list(examples(file))):
        yield f"Examples run: {count}."


def _summary(rule: Rule) -> str:
    no_call = set(rule["events"]) <= {"stop", "prompt"}
    action = "warn" if rule["action"] == "ask" and no_call else rule["action"]
    objects = [f"a call of {tool}" for tool in rule["tools"]] or [
        _OBJECTS[event] for event in rule["events"]
    ]
    return f"It {_ACTIONS[action]} {' or '.join(objects)}{' when' if rule['conditions'] else '.'}"


def _describe(condition: Condition) -> str:
    patterns = " and ".join(f"`{one_line(pattern, 200)}`" for pattern in condition["patterns"])
    test = _TESTS[condition["test"]][condition["negated"]]
    return f"{condition['field'] or 'it'} {test} {patterns}"


def _faults(file: RuleFile, project: str) -> Iterator[str]:
    yield from file.problems
    if not file.usable:
        return
    path = file.rule["path"]
    if never := reach.why_never(file.rule, project):
        yield f"{path}:{never[0]}: NEVER FIRES: {never[1]}."
    for example in examples(file):
        fired = fires(file.rule, example.fields, project)
        if fired is not example.should_match:
            outcome = {True: "fires", False: "does not fire", None: "was cut off"}[fired]
            shown = one_line(", ".join(dict.fromkeys(example.fields.values())), 100)
            yield f"{path}:{example.line}: the rule {outcome} on `{shown}`."
