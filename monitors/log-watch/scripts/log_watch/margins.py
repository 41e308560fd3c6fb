"""What a collector or a logger writes before every line, also before each line of a trace."""

from __future__ import annotations

import re

from log_watch import syntax

_TIME = r"\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z| ?[+-]\d\d:?\d\d)?"
_TAG = r"(?!\[(?:stacktrace|previous exc|signal SIG|SQL:|parameters:))\[[^\[\]]{1,100}\]"
_TAGS = rf"(?:{_TAG})+:?"
_LEVEL = rf"(?:[a-z]+\.)?{syntax.LEVEL}:?"
_NAME = r"(?!panic:|note:)(?:[a-z_][a-z\d_.]{0,80}|STDERR)"
_START = (
    rf"(?:{_TAG} )?\d\d(?:\d\d)?[-/]\d\d[-/]\d\d[T ]{_TIME}:?"
    r"(?: std(?:out|err) F| (?:[\w.-]+ )?[\w./@-]+\[[\w.]+\]:)?",  # Kubernetes, journald, Heroku
    rf"[A-Z][a-z]{{2}} +\d\d? {_TIME} \S+ \S+:",  # syslog
    _TIME,
    rf"(?:[A-Z], )?{_TAGS}",
)
# A word counts as a logger's name only beside a level, a tag or a separator.
_FIELD = (
    rf"(?:{_TAGS}|{_LEVEL})(?: {_NAME}(?::| -)| \([\w -]+\)| -- :)?",
    rf"[-|] (?:{_LEVEL} *|[\w.:<>]+)(?= [-|](?: |$))",
    rf"{_NAME}:?(?= {_LEVEL})",
    r"[-|]",
)
# Python's default format, which has no space before the message.
_TIGHT = re.compile(rf"{syntax.LEVEL}:[A-Za-z_.]+:")
_MARGIN = re.compile(
    rf"(?:{'|'.join(_START)})(?: (?:{'|'.join(_FIELD)})){{0,8}}(?= |$)|{_TIGHT.pattern}"
)
_SYSLOG_TAB = "#011"

_STAMP = rf"\[?(?:\d{{4}}[-/]\d\d[-/]\d\d[T ])?{_TIME}\]? +(?:[-|] |\[)?"
# Three lines that plainly share no margin, so that the middle one is a whole entry.
THREE_ENTRIES = re.compile(
    rf"{_STAMP}({syntax.LEVEL})\b.*\n{_STAMP}(?!\1)({syntax.LEVEL})\b.*\n"
    rf'{_STAMP}(?!\2){syntax.LEVEL}\b|\{{".*\n\{{".*\n\{{"'.encode()
)


def margin_of(line: str) -> str:
    """Without its digits, so that it is the same for all the lines of a trace."""
    found = _MARGIN.match(line)
    return _without_digits(found[0]) if found else ""


def behind(margin: str, line: str) -> str | None:
    """The rest of the line, if it has that margin."""
    if not margin:
        return line
    if line.startswith(margin) and _TIGHT.fullmatch(margin):
        return line[len(margin) :]
    words = margin.count(" ") + 1
    parts = line.split(" ", words)
    if _without_digits(" ".join(parts[:words])) != margin:
        return None
    return "".join(parts[words:]).replace(_SYSLOG_TAB, "\t")


def bare(line: str) -> str:
    """A line of the log without any prefix."""
    body = syntax.body(line)
    return behind(margin_of(body), body) or ""


def _without_digits(text: str) -> str:
    # Several times faster than `str.translate`.
    return text.encode().translate(None, b"0123456789").decode()
