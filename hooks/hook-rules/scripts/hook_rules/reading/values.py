"""What a value means, given its quotes, escapes and comment."""

from __future__ import annotations

import re

from hook_rules.reading.frontmatter import Entry

_QUOTED_THEN_COMMENT = re.compile(r"""("(?:[^"\\]|\\.)*"|'(?:[^']|'')*')\s+#.*""")
_YAML_ESCAPES = set('\\"/bntux')


def word(entry: Entry) -> str:
    """A value that is no pattern, and so ends at a comment."""
    raw = _without_comment(entry.raw)
    return entry.block or (_inside_quotes(raw) or re.split(r"(?:^|\s)#", raw)[0].strip("\"' \t"))


def words(entry: Entry) -> list[str]:
    """The values of `a|b`, `a, b`, `[a, b]` or a list."""
    return [found for found in re.split(r"""[\s|,\[\]"']+""", word(entry)) if found.strip("-")]


def readings(entry: Entry) -> list[str]:
    """What a pattern may mean, the likeliest first."""
    if entry.block:
        return [entry.block]
    raw = _without_comment(entry.raw)
    inner = _inside_quotes(raw)
    if inner is None:
        return [raw]
    if raw[0] == '"':
        return [_unescaped(inner), inner]
    return [inner if "'" in inner.replace("''", "") else inner.replace("''", "'")]


def _without_comment(raw: str) -> str:
    match = _QUOTED_THEN_COMMENT.fullmatch(raw)
    return match[1] if match else raw


def _inside_quotes(raw: str) -> str | None:
    return raw[1:-1] if len(raw) > 1 and raw[0] == raw[-1] and raw[0] in "\"'" else None


def _unescaped(text: str) -> str:
    r"""`\\s` is YAML for `\s`. Beside a `\.`, which YAML lacks, `\\` is mostly a backslash."""
    if set(re.findall(r"\\(.)", text)) <= _YAML_ESCAPES:
        return re.sub(r'\\([\\"])', r"\1", text)
    return re.sub(r'\\(\\(?=[sdwSDW][+*?{])|")|(\\.)', lambda match: match[1] or match[2], text)
