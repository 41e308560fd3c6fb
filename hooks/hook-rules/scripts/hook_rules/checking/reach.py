"""Spots rules that can never fire, or that always fire."""

from __future__ import annotations

import re
from itertools import permutations
from typing import TYPE_CHECKING

from hook_rules.checking.examples import everywhere, fires
from hook_rules.reading.rule_file import FIELDS

if TYPE_CHECKING:
    from hook_rules.model import Condition, Rule

_UNLIKE_TEXTS = ("q", "ls -la", "7", "Zebra, yak!\nTwo lines.", "a/b.c", "é")
_NOT_OF_OTHER_TOOLS = {"command", "run", "file_path", "new_text", "old_text", "user_prompt"}
_TEXT_BEYOND_AN_END = re.compile(r"\w[\w ]*\^[^|]*$|(?:[\w /+*.-]|\\.)*\$\w[^|]*$")


def always_fires(rule: Rule, project: str) -> bool:
    return all(not c["negated"] and _found_everywhere(rule, c, project) for c in rule["conditions"])


def why_never(rule: Rule, project: str) -> tuple[int, str] | None:
    for condition in rule["conditions"]:
        line = condition["line"]
        if condition["negated"] and _found_everywhere(rule, condition, project):
            return line, "this pattern is found in every text"
        plain_regex = condition["test"] == "regex_match" and not condition["negated"]
        if plain_regex and any(map(_TEXT_BEYOND_AN_END.match, condition["patterns"])):
            return (
                line,
                r"`^` and `$` mean the ends of the text. For the signs, write `\^` and `\$`",
            )
    tested = {c["field"] for c in rule["conditions"]} & _NOT_OF_OTHER_TOOLS
    if not rule["tools"] and not any(tested <= set(fields) for fields in FIELDS.values()):
        cause = f"all conditions must hold, and no event has {' and '.join(sorted(tested))}"
        return rule["conditions"][0]["line"], f"{cause}. Write a rule for each"
    for one, other in permutations(rule["conditions"][:100], 2):
        if one["field"] == other["field"] and _excludes(one, other):
            cause = f"all conditions must hold, and this one excludes line {one['line']}"
            return other["line"], cause
    return None


def _found_everywhere(rule: Rule, condition: Condition, project: str) -> bool:
    alone = rule.copy()
    alone["conditions"] = [condition.copy()]
    alone["conditions"][0]["negated"] = False
    return all(fires(alone, everywhere(alone, text), project) for text in _UNLIKE_TEXTS)


def _excludes(one: Condition, other: Condition) -> bool:
    text, test = one["patterns"][0], one["test"]
    if one["negated"] or one["patterns"][1:]:
        return False
    if other["negated"]:
        if "regex_match" in (test, other["test"]):
            return test == other["test"] and one["patterns"] == other["patterns"]
        return any(part in text for part in other["patterns"])
    # A path and a command have several spellings, which start differently.
    several = test != "ends_with" and one["field"] in ("file_path", "run", "tool_input")
    if test != other["test"] or several or other["patterns"][1:]:
        return False
    short, long = sorted((text, other["patterns"][0]), key=len)
    agree = {"equals": long == short, "starts_with": long.startswith(short)}
    return not {**agree, "ends_with": long.endswith(short)}.get(test, True)
