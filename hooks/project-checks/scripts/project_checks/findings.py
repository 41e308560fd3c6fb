"""Reads what a tool reports, and tells the new findings from the old."""

from __future__ import annotations

from hookkit import fastjson

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# Findings that are expected halfway through a change of several edits.
_UNUSED = (
    "F401",
    "F841",
    "no-unused-vars",
    "no-unused-imports",
    "correctness/noUnused",
    "SC2034",
    "Lint/UselessAssignment",
    "unused import",
    "imported but unused",
)
# Findings after which a linter reports little else.
_SYNTAX = ("invalid-syntax", "SyntaxError", "E999", "Parsing error", "Lint/Syntax", "SC1072")
_DIGITS = "0123456789"


class Finding:
    """line: counted from 1, or 0 if there is none. shown: its full text, if not the message."""

    def __init__(self, line: int, message: str, shown: str = "") -> None:
        self.line = line
        self.shown = shown or f"{line}: {message}"
        self.is_unused = any(mark in message for mark in _UNUSED)
        self.is_syntax = message.startswith("parse:") or any(mark in message for mark in _SYNTAX)
        # Line numbers and lengths in a message change when other lines do.
        self.key = " ".join(w for w in message.split() if w.strip("()[]/.,:").strip(_DIGITS + "/"))


def read_findings(output: str, file_name: str) -> list[Finding]:
    """From ESLint's JSON, GitHub's annotations or the usual `file:line:column: message`."""
    if output.startswith("[{"):
        return _from_eslint(output.partition("\n")[0])
    found = (_annotation(line) or _located(line, file_name) for line in output.splitlines())
    return [finding for finding in found if finding]


def read_anything(output: str, file_name: str) -> list[Finding]:
    """From a command that we know nothing of: every line, or every block in the style of rustc."""
    findings = []
    for part in output.split("\n\n") if " --> " in output else output.splitlines():
        if part.strip():
            first = part.strip().partition("\n")[0]
            place = _located(first, file_name) or _located(part, file_name)
            finding = Finding(place.line if place else 0, first, part.strip("\n"))
            if place and file_name in first:
                finding.key = place.key
            elif not place:
                finding.key = finding.key.translate(dict.fromkeys(map(ord, _DIGITS)))
            findings.append(finding)
    return findings


def without_old(
    now: list[Finding], old: list[str], is_touched: Callable[[int], bool]
) -> list[Finding]:
    """Each old key accounts for one finding: if it can, one on a line that Claude left alone."""
    counts = dict.fromkeys(old, 0)
    for key in old:
        counts[key] += 1
    known = set()
    for finding in sorted(now, key=lambda finding: is_touched(finding.line)):
        if counts.get(finding.key):
            counts[finding.key] -= 1
            known.add(finding)
    return [finding for finding in now if finding not in known]


def _from_eslint(text: str) -> list[Finding]:
    try:
        return [
            Finding(m["line"], f"{m['ruleId']}: {m['message']}" if m["ruleId"] else m["message"])
            for result in fastjson.loads(text)
            for m in result["messages"]
            if "line" in m  # Otherwise it only says that the file is ignored.
        ]
    except (ValueError, KeyError, TypeError):
        return []


def _annotation(line: str) -> Finding | None:
    if not line.startswith(("::error ", "::warning ")):
        return None
    head, _, message = line[2:].partition("::")
    fields = dict(field.partition("=")[::2] for field in head.partition(" ")[2].split(","))
    number = fields.get("line", "")
    text = message.replace("%0A", " ").replace("%25", "%")
    return Finding(int(number), f"{fields.get('title')}: {text}") if number.isdecimal() else None


def _located(line: str, file_name: str) -> Finding | None:
    rest = line.partition(f"{file_name}:")[2]
    number = rest[: len(rest) - len(rest.lstrip(_DIGITS))]
    return (
        Finding(int(number), rest.lstrip(_DIGITS + ":").strip()) if 0 < len(number) < 10 else None
    )
