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


def check_command_line(command: Node) -> Iterator[Finding]:
    if re.fullmatch(r'(?:[\w ./=:,@+-]|\$\{\w+\}|"(?:[\w ./=:,@+-]|\$\{\w+\})*")*', command.text):
        return
    yield from check_shell(Source(command.file, command.text, command.where.line), "sh")


def check_shell(source: Source, shell: str) -> Iterator[Finding]:
    if shell not in ("sh", "dash", "bash"):
        return
    portable = "Keep to POSIX sh, or run a script with bash."
    if fault := _syntax_fault(source.text, "bash"):
        yield _finding(source, fault, "bash", "Mend the syntax.")
    elif shell == "bash":
        return
    elif fault := _syntax_fault(source.text, "dash"):
        yield _finding(source, fault, "sh", portable)
    elif found := _BASH_ONLY.search(source.bare_code):
        word = found[1] or found[2]
        problem = f"`{word}` needs bash, but this runs in sh, which is dash on Debian and Ubuntu."
        yield error(source.at(found), "shell-syntax", problem, portable)


def _finding(source: Source, fault: tuple[int, str], shell: str, fix: str) -> Finding:
    line, message = fault
    problem = f"{shell} cannot parse this ({message}), and its exit code 2 reads as a refusal."
    return error(Location(source.file, source.line or line), "shell-syntax", problem, fix)


@cache
def _syntax_fault(text: str, shell: str) -> tuple[int, str] | None:
    program = shutil.which(shell)
    if program is None:
        return None
    # With -n no `shopt` runs, so the patterns that it may turn on must be on from the start.
    options = ["-O", "extglob"] if shell == "bash" else []
    script = text.replace("\r\n", "\n").encode("utf-8", "replace")
    parsed = subprocess.run([program, *options, "-n"], input=script, capture_output=True, env={})
    said = re.search(r": (?:line )?(\d+): (.*)", parsed.stderr.decode("utf-8", "replace"))
    return (int(said[1]), said[2]) if parsed.returncode and said else None
