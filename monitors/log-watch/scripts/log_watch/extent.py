"""Decides, line by line, how far a stack trace reaches."""

from __future__ import annotations

from enum import Enum, auto

from log_watch import syntax

# The most lines of free text, such as a long message or a piece of source, inside a trace.
MAX_GAP = 8
# Between an exception and its first frame, where a diff or a query may stand.
MAX_MESSAGE = 60


class Verdict(Enum):
    BELONGS = auto()
    IF_MORE_FOLLOWS = auto()
    ENDS = auto()


class Extent:
    """Judges the lines after any first one, up to the next entry of the log."""

    def __init__(self, first: str) -> None:
        self._gap = 0
        self._framed = False
        self._in_goroutine = False
        self._in_python = False
        self._named = bool(syntax.EXCEPTION.match(first) or syntax.CRASH.match(first))
        self._source_follows = bool(syntax.NODE_SOURCE.match(first))
        self._after_blank = not first
        self._chained = False
        self.awaits_message = False
        if syntax.INSIDE.match(first) or _message_follows(first):
            self._take(first)
        self._in_ruby_message = bool(syntax.RUBY_CRASH.match(first))

    def judge(self, line: str, matches: bool) -> Verdict:
        """`matches` says whether the line would be told by itself: then it is never free text."""
        source, self._source_follows = self._source_follows, False
        blank, self._after_blank = self._after_blank, False
        # Rust begins a panic with an empty line, which matches if its margin does.
        if blank and syntax.RUST_PANIC.match(line):
            return self._take(line)
        if self.awaits_message or syntax.INSIDE.match(line):
            return self._take(line)
        if syntax.TRACEBACK.search(line) and not syntax.IN_GROUP.match(line):
            is_new = (self._framed or self._named) and not self._chained
            return Verdict.ENDS if is_new else self._take(line)
        # A Python message, such as pydantic's, may go on with a heading and indented details.
        goes_on = syntax.is_indented(line) or line == "}"
        if self._framed and self._gap <= int(self._in_python) and goes_on:
            return self._take(line)
        # Such lines can match by their margin alone.
        matches = matches and not self._in_ruby_message
        if matches and syntax.WORDLESS.match(line) and self._gap < MAX_GAP:
            self._gap += 1
            return Verdict.BELONGS if self._framed else Verdict.IF_MORE_FOLLOWS
        if syntax.CRASH.match(line):
            return Verdict.ENDS
        in_message = self._named and not self._framed
        if syntax.EXCEPTION.match(line):
            if self._framed or self._named:
                return Verdict.ENDS
            self._named = True
        elif matches and not source and not self._is_detail(line, in_message):
            return Verdict.ENDS
        self._gap += 1
        longest = MAX_MESSAGE if in_message else MAX_GAP
        return Verdict.IF_MORE_FOLLOWS if self._gap <= longest else Verdict.ENDS

    def _is_detail(self, line: str, in_message: bool) -> bool:
        if in_message and syntax.is_indented(line):
            return True
        return self._in_goroutine and bool(syntax.GO_CALL.match(line))

    def _take(self, line: str) -> Verdict:
        if syntax.is_indented(line):
            self._in_python |= self.awaits_message
            self._chained = False
        else:
            self.awaits_message = _message_follows(line)
            self._chained = bool(syntax.PYTHON_CHAIN.match(line))
            self._in_goroutine |= bool(syntax.GOROUTINE.match(line))
        self._in_ruby_message = False
        self._framed = True
        self._gap = 0
        return Verdict.BELONGS


def _message_follows(line: str) -> bool:
    if not line.endswith(":") or syntax.is_indented(line):
        return False
    return bool(syntax.TRACEBACK.search(line) or syntax.RUST_PANIC.search(line))


def may_be_inside(line: str) -> bool:
    return bool(
        syntax.is_indented(line) or syntax.INSIDE.match(line) or syntax.TRACEBACK.search(line)
    )
