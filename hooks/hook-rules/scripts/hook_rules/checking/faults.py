"""Everything that is wrong with a project's rules. A session hears only of a file's `problems`."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import Iterator

from hook_rules import store
from hook_rules.checking import reach
from hook_rules.checking.examples import examples, fires
from hook_rules.reading.rule_file import KEYS, RuleFile
from hookkit.text import one_line

_READ_KEYS = (*KEYS, "name", "message", "should_match", "should_not_match")
_A_CONDITION = (
    r"(file_?)?(path|pattern|glob)s?|files?|exclude|field|operator|value"
    r"|command|run|content|(new|old)_(text|string)|user_prompt|transcript"
)
_MEANT_TO_COUNT = {
    _A_CONDITION: "Write each test as an item of `conditions`, with `field` and `pattern`",
    r"tools?|tool_name|matcher": "Write `tool_matcher`",
    r"disabled?": "Write `enabled: false`",
}
_SIGN = r"(?:\\.|\[[^][]*\]|[^\\()[|])"
_IN_A_REGEX = {
    r"^(?!\(\?\w*x).*\s#\s": (
        "` # ` and what follows are part of the pattern. Give a comment its own line, "
        r"or write the sign as `\#`"
    ),
    rf"(?<!\\)\((?:\?:)?(?:{_SIGN}[*?]){{0,9}}{_SIGN}[+*](?:{_SIGN}[*?]){{0,9}}\)[+*][^+]": (
        "a repeat of a repeat can take so long that it is cut off. Write `a+` for `(a+)+`"
    ),
}


def faults_in(project: str) -> list[str]:
    project = os.path.abspath(project)
    files = read_files(project)
    faults = [fault for file in files for fault in faults_of(file, project)]
    return [*faults, *strays(project, files)]


def read_files(project: str) -> list[RuleFile]:
    return [RuleFile(*found) for found in store.rule_files(project).items()]


def faults_of(file: RuleFile, project: str) -> Iterator[str]:
    if file.enabled:
        yield from file.problems
    if file.enabled and file.usable:
        for line, fault in sorted([*_in_keys(file), *_in_use(file, project)]):
            yield f"{one_line(file.rule['path'], 500)}:{line}: {fault}."


def ignored_keys(file: RuleFile) -> list[str]:
    return [key for key in file.keys if key not in _READ_KEYS]


def strays(project: str, files: list[RuleFile]) -> Iterator[str]:
    """Rules that are not read, because of their file's name or place."""
    read = {os.path.realpath(file.rule["path"]) for file in files}
    for folder in store.rule_folders(project):
        for near in ("", "rules", "hooks", "hookify"):
            for path in sorted(Path(folder, near).glob("*")):
                if path.suffix not in (".md", ".txt") or os.path.realpath(path) in read:
                    continue
                file = RuleFile(str(path))
                if file.enabled and {"event", "conditions", "pattern"} & set(file.keys):
                    fix = f"Save it as {folder}/hookify.NAME.md."
                    yield one_line(f"{path}:1: NEVER FIRES: this file is not read. {fix}", 1000)


def _in_keys(file: RuleFile) -> Iterator[tuple[int, str]]:
    pattern, conditions = file.keys.get("pattern"), file.rule["conditions"]
    if pattern and pattern.raw.strip("\"'") and all(c["line"] != pattern.line for c in conditions):
        yield (
            pattern.line,
            "`conditions` replaces this `pattern`. Make it a condition, or remove it",
        )
    for key in ignored_keys(file):
        for keys, fix in _MEANT_TO_COUNT.items():
            if re.fullmatch(keys, key):
                yield file.keys[key].line, f"the key `{key}` is ignored. {fix}"
    for condition in conditions:
        for sign, fault in _IN_A_REGEX.items() if condition["test"] == "regex_match" else []:
            if any(re.search(sign, text) for text in condition["patterns"]):
                yield condition["line"], fault


def _in_use(file: RuleFile, project: str) -> Iterator[tuple[int, str]]:
    if never := reach.why_never(file.rule, project):
        yield never[0], f"NEVER FIRES: {never[1]}"
    for example in examples(file):
        fired = fires(file.rule, example.fields, project)
        if fired is not example.should_match:
            outcome = {True: "fires", False: "does not fire", None: "was cut off"}[fired]
            shown = one_line(", ".join(dict.fromkeys(example.fields.values())), 100)
            what = "the path " if list(example.fields) == ["file_path"] else ""
            yield example.line, f"the rule {outcome} on {what}`{shown}`"
