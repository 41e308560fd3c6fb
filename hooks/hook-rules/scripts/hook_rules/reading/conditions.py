"""Reads a rule's `conditions` and its shorthand `pattern`."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from hook_rules.reading import frontmatter, values
from hook_rules.reading.frontmatter import CONDITION_KEYS, Entry, Line, Malformed
from hook_rules.regexes import for_search
from hook_rules.subject import PATH_FIELDS
from hookkit import literals, places
from hookkit.text import closest, one_line

if TYPE_CHECKING:
    from hook_rules.model import Condition

OPERATORS = [
    *("regex_match", "not_regex_match", "contains", "not_contains"),
    *("equals", "starts_with", "ends_with"),
]
MAX_PATTERN = 20_000
_NEXT_KEY = re.compile(rf""",\s*(?=["']?(?:{"|".join(CONDITION_KEYS)})["']?:\s)""")
# Spellings from grep and JavaScript that Python refuses or misreads. Case is always ignored.
_OTHER_DIALECTS = {
    r"^/((?:[^/\\]|\\.)+)/(?:gi?|ig?)$": r"\1",
    r"\[:space:\]": r"\\s",
    r"\[:blank:\]": r" \\t",
    r"\[:digit:\]": "0-9",
    r"\[:(?:alpha|upper|lower):\]": "a-z",
    r"\[:alnum:\]": "a-z0-9",
    r"(?<!\\)\(\?<(?=[A-Za-z]\w*>)": "(?P<",
    r"(?<!\\)\(\?i\)(?=.)": "",
}


def unknown(what: str, written: str, known: list[str]) -> str:
    near = closest(written[:50], known)
    fix = f"Did you mean `{near}`" if near else f"Use one of {', '.join(known)}"
    return f"`{one_line(written, 50)}` is not {what}. {fix}{'?' if near else ''}"


def shorthand(entry: Entry, field: str) -> Condition:
    return _condition(field, "regex_match", entry)


def listed(entry: Entry) -> list[Condition]:
    items = frontmatter.items(entry)
    if entry.rest[:1] not in ("", "#"):
        inline = re.split(r"(?<=\}),\s*(?=\{\W*field)", entry.rest.strip("[] "))
        items = [[Line(entry.line, 0, text)] for text in inline if text] + items
    return [_read(item) for item in items]


def _read(item: list[Line]) -> Condition:
    line = item[0].number
    found, stray = frontmatter.entries(_one_key_a_line(item[0]) + item[1:])
    keys = {entry.key: entry for entry in found}
    if stray:
        raise Malformed(stray[0].number, "a condition is made of `field`, `operator` and `pattern`")
    if len(keys) < len(found):
        raise Malformed(line, "this condition has a key twice. Start each condition with `- `")
    for entry in found:
        if entry.key not in CONDITION_KEYS and closest(entry.key[:50], list(CONDITION_KEYS)):
            raise Malformed(entry.line, unknown("a key", entry.key, list(CONDITION_KEYS)))
    field = values.word(keys["field"]) if "field" in keys else ""
    if not field:
        raise Malformed(line, "this condition has no `field`. Add one, such as `field: command`")
    operator = values.word(keys["operator"]).lower() if "operator" in keys else "regex_match"
    if operator not in OPERATORS:
        raise Malformed(keys["operator"].line, _unknown_operator(operator))
    given = [keys[key] for key in ("pattern", "value") if key in keys]
    if not given:
        raise Malformed(line, "this condition has no `pattern`. Add one")
    return _condition(field, operator, next((e for e in given if values.readings(e)[0]), given[0]))


def _unknown_operator(written: str) -> str:
    """The nearest spelling of a negative may be its opposite."""
    if not re.search(r"no|n'?t_|^!|^neq?$", written):
        return unknown("an operator", written, [o for o in OPERATORS if not o.startswith("not_")])
    return (
        f"`{one_line(written, 50)}` is not an operator. Use `not_contains`, or `not_regex_match`, "
        "where `^` and `$` mark the text's start and end"
    )


def _one_key_a_line(line: Line) -> list[Line]:
    """`field: a, pattern: b{1,2}`, in braces or not, is cut only before another key."""
    text = line.text[1:-1] if line.text[:1] + line.text[-1:] == "{}" else line.text
    return [line._replace(text=part.strip()) for part in _NEXT_KEY.split(text)]


def _condition(field: str, operator: str, entry: Entry) -> Condition:
    negated = operator.startswith("not_")
    test = operator[4:] if negated else operator
    patterns, required = [], []
    for choice in frontmatter.choices(entry):
        readings = _readings(choice, test)
        if field.lower() in PATH_FIELDS:
            readings = [_with_home(text, test) for text in readings]
        if test == "regex_match":
            pattern, needed = _regex(readings, choice.line)
            patterns.append(pattern)
            required += needed
        else:
            texts = _alternatives(readings[0]) if negated else readings[:1]
            patterns += texts
            required += [literals.fold(text) if text.isascii() else "" for text in texts]
    return {
        "line": entry.line,
        "field": field,
        "test": test,
        "negated": negated,
        "patterns": patterns,
        "literals": required,
    }


def _readings(entry: Entry, test: str) -> list[str]:
    readings = values.readings(entry)
    if not readings[0] and test != "equals":
        raise Malformed(entry.line, "the pattern is empty. Write one; `.*` matches everything")
    if len(readings[0]) > MAX_PATTERN:
        raise Malformed(entry.line, f"the pattern is over {MAX_PATTERN:,} characters. Split it")
    if not entry.block and entry.rest and any(not line.is_blank for line in entry.below):
        raise Malformed(entry.line, "the pattern runs over several lines. Put it on one")
    return readings


def _with_home(path: str, test: str) -> str:
    home = places.home().replace("\\", "/").rstrip("/")
    spelled = re.escape(home) if test == "regex_match" else home
    return re.sub(r"(?<![^|(^:])(?<!\[\^)(?:~|\\?\$HOME)(?=/)", lambda _: spelled, path)


def _alternatives(text: str) -> list[str]:
    """`tox|nox` lists two words. `| tee` and `a || b` are shell."""
    parts = text.split("|")
    return parts if all(part and part == part.strip() for part in parts) else [text]


def _regex(readings: list[str], line: int) -> tuple[str, list[str]]:
    causes = []
    for pattern in readings:
        for foreign, ours in _OTHER_DIALECTS.items():
            pattern = re.sub(foreign, ours, pattern)
        try:
            for_search(pattern)
            return pattern, literals.required(pattern, re.IGNORECASE)
        except (re.error, OverflowError, RecursionError, ValueError) as error:
            causes.append(one_line(str(error), 100))
    raise Malformed(
        line,
        f"the pattern is not a regular expression: {causes[0]}. "
        r"For a sign itself, put `\` before it",
    )
