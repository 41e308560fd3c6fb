"""Runs the text filters of a pipeline, if their arguments show that they can only filter."""

from __future__ import annotations

import os
import re

from hookkit import process
from hookkit.shell.arguments import split_arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.shell import Command

_SECONDS = 1
_GREP = ("-v -E -F -i -x -w -o -c -q -z -P --invert-match --line-regexp", "-e -m", 1)
# For each program: its flags, its options with a value, and how many operands are not files.
_FILTERS = {
    "awk": ("", "-F", 1),
    "cat": ("", "", 0),
    "cut": ("-s", "-c -d -f", 0),
    "egrep": _GREP,
    "grep": _GREP,
    "head": ("-0 -1 -2 -3 -4 -5 -6 -7 -8 -9", "-n", 0),
    "sed": ("-n -E -r", "-e", 1),
    "sort": ("-r -u -n -V -z", "-k -t", 0),
    "tac": ("", "", 0),
    "tail": ("-0 -1 -2 -3 -4 -5 -6 -7 -8 -9", "-n", 0),
    "tr": ("-d -s -c", "", 2),
    "uniq": ("", "", 0),
    "wc": ("-l -w -c", "", 0),
}
# Patterns hold no delimiter and no `;`, so each version of sed and awk ends them where we do.
_ADDRESS = r"(?:\d+|\$|/(?:[^/;\\\n]|\\[^;\n])*/)"
_SUBSTITUTION = r"s(?P<d>[/@|#:,])(?:(?:(?!(?P=d))[^;\\\n]|\\[^;\n])*(?P=d)){2}[gip\d]*"
_SED_COMMAND = rf"\s*(?:{_ADDRESS}(?:,{_ADDRESS})?!?)?(?:[dpq]|{_SUBSTITUTION})?\s*"
_AWK_TEST = rf"(?:!?{_ADDRESS}|(?:\$\d+|NR)\s*(?:[=!]=|!?~|[<>]=?)\s*(?:{_ADDRESS}|\"[^\"\\]*\"))"
_AWK_ACTION = r"\{\s*print\s*(?:\$(?:\d+|NF))?;?\s*\}"
_AWK = rf"\s*(?:{_AWK_TEST}(?:\s*&&\s*{_AWK_TEST})*)?\s*(?:{_AWK_ACTION})?\s*"


def filtered(command: Command, text: str) -> str | None:
    done = run_filter(command, text)
    return None if done is None else os.fsdecode(done.stdout)


def run_filter(command: Command, text: str) -> process.Finished | None:
    return _run(command, text) if _only_filters(command) else None


def matching_files(grep: Command) -> str | None:
    """What `grep -l` prints."""
    args = split_arguments(grep.args, valued="-e --include --exclude --exclude-dir")
    allowed = "-l -r -i -E -F -w -Z -e --include --exclude --exclude-dir"
    is_plain = args.has("-l") and args.has_only(allowed)
    if not is_plain or not all(word.known for word in grep.words) or grep.cwd is None:
        return None
    done = _run(grep, "", grep.cwd)
    return None if done is None else os.fsdecode(done.stdout)


def _run(command: Command, text: str, cwd: str | None = None) -> process.Finished | None:
    try:
        argv = [command.name, *command.args]
        done = process.run(argv, cwd=cwd, stdin=os.fsencode(text), timeout=_SECONDS)
    except (OSError, ValueError):
        return None
    return done if done.status in (0, 1) else None


def _only_filters(command: Command) -> bool:
    if command.name not in _FILTERS or not all(word.known for word in command.words):
        return False
    flags, valued, own_operands = _FILTERS[command.name]
    args = split_arguments(command.args, valued=valued)
    if not args.has_only(f"{flags} {valued}"):
        return False
    if len(args.operands) > (0 if args.has("-e") else own_operands):
        return False
    scripts = [*args.values("-e"), *args.operands]
    if command.name == "sed":
        parts = (part for script in scripts for part in script.split(";"))
        return all(_is_simple(_SED_COMMAND, part) for part in parts)
    return command.name != "awk" or all(_is_simple(_AWK, script) for script in scripts)


def _is_simple(grammar: str, script: str) -> bool:
    # Inside brackets a delimiter does not end the pattern, and then the rest would be misread.
    hides_delimiter = re.search(r"\[\^?\]?[^\]]*[/@|#,]", script) or script.startswith("s:")
    return len(script) < 200 and not hides_delimiter and re.fullmatch(grammar, script) is not None
