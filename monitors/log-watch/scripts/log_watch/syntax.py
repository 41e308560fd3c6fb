"""The kinds of line in a log, and in the stack traces of seven languages."""

from __future__ import annotations

import re


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


# What Docker Compose, foreman and pm2 put before every line.
_RUNNER = re.compile(r"(?:\d\d:\d\d:\d\d |\d+\|)?[a-z][\w.-]{0,60} +\|(?: |$)")

LEVEL = "(?:TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR|SEVERE|CRITICAL|FATAL)"
# A line that a logger began: unless that is a margin, it is never the inside of a trace.
ENTRY = _any_of(
    r"\[?(?:\d{2,4}[-/:.](?:\d|[A-Z][a-z]{2})|[A-Z][a-z]{2} +(?:[A-Z][a-z]{2} +)?\d)",
    r' ?\{"|[A-Z], \[\d|[IWEF]\d{4} |(?:time|ts|level)=',
    r"[ \[]{0,2}" + LEVEL + r"\b",
)

TRACEBACK = re.compile(r"Traceback \(most recent call last\):$")
IN_GROUP = re.compile(r"\s+\| ")
RUST_PANIC = re.compile(r"thread '.{0,200}' (?:\(\d+\) )?panicked at ")
GOROUTINE = re.compile(r"goroutine \d+ .*\]:$")
GO_CALL = re.compile(r"created by \S|\S{1,500}\(.*\)$")
NODE_SOURCE = re.compile(r"\S+:\d+$")
CARET = re.compile(r"\s*\^+$")
WORDLESS = re.compile(r"\W*$")

_RUBY_PLACE = r"[^\s:][^:]{0,500}(?::[/\\][^:]{0,500})?:\d+:in [`']"
RUBY_CRASH = re.compile(_RUBY_PLACE + r"[^']*': ")
# A crash begins a trace of its own. An exception may belong to the entry before it.
CRASH = _any_of("panic: |fatal error: ", RUST_PANIC.pattern, RUBY_CRASH.pattern)
EXCEPTION = _any_of(
    r"Exception in thread |Uncaught ",
    r"\[?[\w.$\\:]{0,300}(?:Error|Exception|Throwable)(?: \[\w+\])?(?::| \(|$)",
    r"(?:[a-z]\w*\.){2,}[A-Z][\w$]*(?::|$)",
)
CAUSE = _any_of(r"Caused by: ", r"\s*\[cause\]: ", r"\[previous exception\] ", r"Next (?=[\w\\]+:)")
PYTHON_CHAIN = _any_of("The above exception was the direct", "During handling of the above")

FRAME = _any_of(
    r"\s+at \S.*(?:\)|:\d+|\]|\{|<anonymous>)$",
    r'[\s|]+File ".*", line \d',
    r"#\d+ (?:\{main\}|\[internal function\]|.*\(\d+\): )",
    r"\t\S.*\.(?:go|s):\d+",
    r"(?:\s+from )?" + _RUBY_PLACE + r"[^']*'$",
)
# Lines that occur nowhere but in a trace.
INSIDE = _any_of(
    FRAME.pattern,
    CAUSE.pattern,
    PYTHON_CHAIN.pattern,
    GOROUTINE.pattern,
    r'(?:PHP )?Stack trace:$|\[stacktrace\]$|"\} *$|\[signal SIG|stack backtrace:$',
    r"note: (?:run with `RUST_|Some details are omitted)|Emitted 'error' event",
    r"Node\.js v[\d.]+$",
    r"\[SQL: |\[parameters: |\(Background on this error",
)


def body(line: str) -> str:
    runner = _RUNNER.match(line) if "|" in line else None
    return line[runner.end() :] if runner else line


def is_indented(line: str) -> bool:
    return line[:1].isspace()
