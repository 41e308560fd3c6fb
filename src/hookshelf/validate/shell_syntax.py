"""Has the real shell parse, and never run, a script or a command line."""

import re
import shutil
import subprocess
from collections.abc import Iterator
from functools import cache

from hookshelf.findings import Finding, Location, error
from hookshelf.validate.documents import Node
from hookshelf.validate.source import Source

# What dash, which is sh on Debian and Ubuntu, parses without complaint and then cannot run.
_BASH_ONLY = re.compile(
    r"(?:^|[;&|!(]|\b(?:if|elif|while|then|do)\s)\s*"
    r"(\[\[|source|declare|shopt|mapfile|set +-\w*o +pipefail)(?=\s|;|$)|(<<<|&>)",
    re.MULTILINE,
)
_VARIABLE = r"\$\{[A-Za-z_]\w*\}"
_WORD = rf"""(?:[\w./=:,@+-]|{_VARIABLE}|'[^']*'|"(?:[^"\\`$]|{_VARIABLE})*")+"""
_SPECIAL = (
    "if|then|elif|else|fi|for|select|in|while|until|do|done|case|esac|function|time|coproc"
    "|source|declare|shopt|mapfile|set"
)
_COMMAND = rf"(?!(?:{_SPECIAL})\b){_WORD}(?: +(?:{_WORD}|\d?>(?:&\d|/dev/null)(?!\S)))*"
# Plain commands, joined by |, || or &&: any shell reads them, so none has to be started.
PLAIN_LINE = re.compile(rf"{_COMMAND}(?: +(?:\|\|?|&&) +{_COMMAND})*")
_which = cache(shutil.which)


def check_command_line(command: Node) -> Iterator[Finding]:
    if PLAIN_LINE.fullmatch(command.text):
        return
    yield from check_shell(Source(command.file, command.text, command.where.line), "sh")


def check_shell(source: Source, shell: str) -> Iterator[Finding]:
    if shell not in ("sh", "dash", "bash"):
        return
    portable = "Keep to POSIX sh, or run a script with bash."
    faults = _syntax_faults(source.text, ("bash",) if shell == "bash" else ("bash", "dash"))
    if "bash" in faults:
        yield _finding(source, faults["bash"], "bash", "Mend the syntax.")
    elif "dash" in faults:
        yield _finding(source, faults["dash"], "sh", portable)
    elif shell != "bash" and (found := next(_bash_only(source), None)):
        word = found[1] or found[2]
        problem = f"`{word}` needs bash, but this runs in sh, which is dash on Debian and Ubuntu."
        yield error(source.at(found), "shell-syntax", problem, portable)


def _bash_only(source: Source) -> Iterator[re.Match[str]]:
    for found in _BASH_ONLY.finditer(source.bare_code):
        # After a quoted program, which is blanked out here, the word is only an argument.
        if not found[1] or not source.text[found.start() : found.start(1)].rstrip(" \t").endswith(
            ('"', "'")
        ):
            yield found


def _finding(source: Source, fault: tuple[int, str], shell: str, fix: str) -> Finding:
    line, message = fault
    problem = f"{shell} cannot parse this ({message}), and its exit code 2 reads as a refusal."
    return error(Location(source.file, source.line or line), "shell-syntax", problem, fix)


@cache
def _syntax_faults(text: str, shells: tuple[str, ...]) -> dict[str, tuple[int, str]]:
    """The line and message of each shell that complains. They start up side by side."""
    script = text.replace("\r\n", "\n").encode("utf-8", "replace")
    parsers = {shell: _start_parser(shell) for shell in shells if _which(shell)}
    faults = {}
    for shell, parser in parsers.items():
        _, complaint = parser.communicate(script)
        said = re.search(r": (?:line )?(\d+): (.*)", complaint.decode("utf-8", "replace"))
        if parser.returncode and said:
            faults[shell] = int(said[1]), said[2]
    return faults


def _start_parser(shell: str) -> subprocess.Popen[bytes]:
    # With -n no `shopt` runs, so the patterns that it may turn on must be on from the start.
    options = ["-O", "extglob"] if shell == "bash" else []
    pipe = subprocess.PIPE
    return subprocess.Popen(
        [str(_which(shell)), *options, "-n"], stdin=pipe, stdout=pipe, stderr=pipe, env={}
    )
