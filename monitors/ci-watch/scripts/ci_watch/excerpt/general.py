"""The lines most likely to show the cause, in output of a tool that has no reader."""

from __future__ import annotations

import re

from ci_watch.excerpt.reading import described, own_place
from ci_watch.excerpt.steps import ERROR_MARK

LINES_SEARCHED = 3000
LINES_QUOTED = 4
CHARACTERS_AFTER_A_CLUE = 5000
LINES_OF_A_CHAIN = 200
# A clue counts one grade less for each so many lines between it and the end.
LINES_A_GRADE = 150

# These say that something failed, but not what.
_EMPTY = re.compile(
    r"(?<!, )exit(?:ed|ing)?(?: with)?(?: (?:exit|error|status|non-zero))* ?(?:code|status)"
    r"|^(?:npm (?:ERR!|error)|\[ERROR\])\s*(?:$|code |errno |path |command |A complete log"
    r"|Lifecycle|workspace |location |-> \[Help|To see|Re-run|For more|\[Help|After correct|mvn )"
    r"|make\S*: \*\*\* \[|ELIFECYCLE|BUILD FAIL|^FAIL(?:ED)?$|^FAILURE: Build|^info Visit "
    r"|^(?:FAIL|ok|\?)\s+\S+\s+(?:[\d.]+s|\(cached\)|\[)|^=+ (?:\d+ failed|[A-Z]+ =)"
    r"|^error: could not compile|ld returned"
    r"|^Traceback |^at |^\W*$|^\+ |\b(?:0|no) (?:errors?|fail)|(?:errors?|failures|failed)[:=] ?0",
    re.IGNORECASE,
)
_HARMLESS = re.compile(r"\W*(?:npm )?(?:warn|info|debug|note|notice|hint|ok\b|pass|✓|✔)", re.I)
_EXCEPTION = r"(?:E +|Uncaught |Caused by: |Exception in thread \S+ )?[\w.$]*(?:Error|Exception)\b"
_STATED_ERROR = re.compile(
    rf"^(?:{_EXCEPTION}(?: \[\w+\])?: |\W*(?i:error|fatal|panic)\b[\]:!\[ ]|npm (?:ERR|error)"
    r"|E: |E {3}|not ok |.*(?:What|Something) went wrong|\[warn\] |[✖✗\u00d7❌]"
    r"|Failure/Error:|CMake Error)|(?<!\w)FAIL(?:ED|URE)?[\]:]|\.\.\.Failed$"
    r"|(?:command |: )not found$|Segmentation fault|Killed$|No space left|ERR_[A-Z_]+"
    r"|[Cc]overage .*(?:not me+t|not reached)|undefined (?:reference|symbol)"
)
_ERROR_STARTS = (
    ERROR_MARK,
    "Error: ",
    "Exception: ",
    "ERR",
    "FATAL",
    "\nerror:",
    "\nfatal:",
    "\nnpm error",
)
_PYTHON_FRAME = re.compile(r'(?:File "|^)([^"\n]+)(?:", line |:(?=\d+: in ))(\d+)', re.MULTILINE)
_CHAINED = re.compile("The above exception was|During handling of the above")
_WORD_OF_FAILURE = re.compile(
    r"(?<![\w/.=-])(?:errors?|fail(?:s|ed|ure)?|fatal|cannot|can't|could not|couldn't|unable"
    r"|denied|refused|not found|no (?:such|tests)|timed out|invalid|missing"
    r"|vulnerabilit\w+)(?![\w/-])",
    re.IGNORECASE,
)

# The runner's words when it ends a step that is still going.
_STOPPED = re.compile(
    r"##\[error\](?:The operation was canceled|The job .*has exceeded the maximum execution time"
    r"|The action '.*' has (timed out after .*))"
)


def where_stopped(output: str) -> str:
    """The last lines of a step that was cut short: no error, but they show where it hung."""
    stop = _STOPPED.search(output)
    if not stop:
        return ""
    last = [line for line in _last_lines(output[: stop.start()]) if line][-LINES_QUOTED:]
    ending = "Last lines, newest first: " + _quoted(last[::-1]) if last else ""
    return f"{stop[1] or ''} {ending}".strip()


def likely_cause(output: str) -> str:
    """The best clue with the lines that follow it, or else the last lines."""
    lines = _last_lines(output)
    if not any(_grade(line) for line in reversed(lines) if _is_telling(line)):
        # Something that ran beside the failure, or a long clean-up, may have buried it.
        buried = max(output.rfind(start) for start in _ERROR_STARTS)
        lines = _last_lines(output[: buried + CHARACTERS_AFTER_A_CLUE]) if buried >= 0 else lines
    telling = [n for n, line in enumerate(lines) if _is_telling(line)]
    texts = [lines[n] for n in telling]
    grades = [_grade(text) for text in texts]
    clues = [n for n, grade in enumerate(grades) if grade]
    if not clues:
        return _quoted(texts[-LINES_QUOTED:])
    best = max(clues, key=lambda n: grades[n] + n / LINES_A_GRADE)
    while best and grades[best - 1] >= grades[best]:
        best -= 1
    if re.match(_EXCEPTION, texts[best]) and (place := _raised_at(lines, telling[best])):
        return " | ".join(
            [described("", place, [texts[best]]), *_first_of_chain(lines, telling[best])]
        )
    return _quoted(texts[best : best + LINES_QUOTED])


def _last_lines(output: str) -> list[str]:
    return [line.strip() for line in output.rsplit("\n", LINES_SEARCHED)[1:]]


def _is_telling(line: str) -> bool:
    return not _EMPTY.search(line.replace(ERROR_MARK, ""))


def _grade(line: str) -> int:
    if line.startswith(ERROR_MARK):
        return 3
    if _STATED_ERROR.search(line):
        return 2
    return 1 if _WORD_OF_FAILURE.search(line) and not _HARMLESS.match(line) else 0


def _raised_at(lines: list[str], exception: int) -> str:
    """Most languages print the frames below an exception. Python prints them above."""
    below = [line for line in lines[exception + 1 : exception + 30] if line.startswith("at ")]
    above = _PYTHON_FRAME.findall("\n".join(lines[: exception + 1][-60:]))
    return own_place(below or [f"{file}:{line}" for file, line in reversed(above)])


def _first_of_chain(lines: list[str], exception: int) -> list[str]:
    start = max(exception - LINES_OF_A_CHAIN, 0)
    links = [n - 2 for n in range(start + 2, exception) if _CHAINED.match(lines[n])]
    return [f"caused by {described('', _raised_at(lines, n), [lines[n]])}" for n in links[:1]]


def _quoted(lines: list[str]) -> str:
    return " | ".join(dict.fromkeys(lines)).replace(ERROR_MARK, "")
