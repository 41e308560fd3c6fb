"""cut, sed, awk and jq. Their plain forms are worked out, so that key names can be listed."""

from __future__ import annotations

import json
import re
from typing import TYPE_CHECKING, Any, Callable

from block_secret_files import searching
from hookkit.shell.arguments import split_arguments

if TYPE_CHECKING:
    from block_secret_files.excerpt import Excerpt
    from block_secret_files.shell.step import Content, Step

_SED_COMMAND = re.compile(
    r"\s*(?:/(?P<address>(?:\\.|[^/\\])*)/)?\s*(?:(?P<verb>[pd])|s(?P<mark>[^\w\s\\])"
    r"(?P<old>(?:\\.|(?!(?P=mark))[^\\])*)(?P=mark)(?P<new>(?:\\.|(?!(?P=mark))[^\\])*)(?P=mark)"
    r"(?P<flags>[gp]*))\s*(?:;|$)"
)
_AWK_PRINT = re.compile(r"\bprintf?\b([^;}\n]*)")
_AWK_HARMLESS = re.compile(r'"[^"]*"|length\([^()]*\)|\$\d\s*[!=]=\s*""|\b(?:NR|NF|FNR|FILENAME)\b')
_JQ_SHAPE = re.compile(r"(?:keys(?:_unsorted)?(?:\[\])?|length|type|empty|paths|has\([^()]*\))")


def _each_line(content: Content, change: Callable[[str], list[str]]) -> Content:
    return [
        e if e.lines is None else e.narrowed([new for line in e.lines for new in change(line)])
        for e in content
    ]


def _scrambled(content: Content) -> Content:
    return [excerpt.scrambled() for excerpt in content]


def _from_environment(step: Step, program: str, is_whole: bool) -> Content:
    given = step.flow.variables.environment(step)
    return [excerpt for name in given if is_whole or name in program for excerpt in given[name]]


def cut(step: Step) -> Content:
    options = split_arguments(step.args, valued="-d --delimiter -f --fields -c -b --characters")
    content, mark = step.input(options.operands), options.value("-d", "--delimiter")
    if mark and options.value("-f", "--fields") == "1" and not options.has("--complement"):
        return _each_line(content, lambda line: [line.partition(mark)[0]])
    return _scrambled(content)


def sed(step: Step) -> Content:
    # BSD sed takes the backup's ending as a word of its own.
    args = [word for before, word in zip(["", *step.args], step.args) if word or before != "-i"]
    options = split_arguments(args, valued="-e --expression -f --file", optional="-i --in-place")
    scripts, files = options.values("-e", "--expression"), options.operands
    if not scripts and not options.has("-f", "--file"):
        scripts, files = files[:1], files[1:]
    script = ";".join(scripts)
    included = step.files(re.findall(r"(?m)(?:^|[\d$/; ])r +(\S.*)$", script))
    if options.has("-i", "--in-place"):
        step.writes(files)
        return included
    content = step.input(files)
    is_quiet, is_basic = options.has("-n", "--quiet"), not options.has("-E", "-r")
    if content and not (is_quiet and script == "$="):
        try:
            commands = _sed_commands(script, is_basic)
            content = _each_line(content, lambda line: _run_sed(commands, line, is_quiet))
        except (ValueError, re.error):
            content = _scrambled(content)
        included += content
    return included + step.carried(scripts)


def _sed_commands(script: str, is_basic: bool) -> list[dict[str, Any]]:
    commands: list[dict[str, Any]] = []
    position = 0
    while position < len(script) or not commands:
        match = _SED_COMMAND.match(script, position)
        if not match:
            raise ValueError
        command: dict[str, Any] = match.groupdict("")
        command["address"] = searching.compiled(command["address"], is_basic)
        command["old"] = searching.compiled(command["old"], is_basic)
        if not command["address"] or not command["old"]:
            raise ValueError
        commands.append(command)
        position = match.end()
    return commands


def _run_sed(commands: list[dict[str, Any]], line: str, is_quiet: bool) -> list[str]:
    printed: list[str] = []
    for command in commands:
        if not command["address"].search(line):
            continue
        if command["verb"] == "d":
            return printed
        count = 0
        if not command["verb"]:
            new = command["new"].replace("&", r"\g<0>")
            line, count = command["old"].subn(new, line, count=int("g" not in command["flags"]))
        if command["verb"] or (count and "p" in command["flags"]):
            printed.append(line)
    return printed if is_quiet else [*printed, line]


def awk(step: Step) -> Content:
    options = split_arguments(step.args, valued="-F -v -f -i")
    programs = [] if options.has("-f") else options.operands[:1]
    files = [w for w in options.operands[len(programs) :] if not re.match(r"\w+=", w)]
    if options.value("-i") == "inplace":
        step.writes(files)
    content, program = step.input(files), "".join(programs).strip()
    given = step.carried([*programs, *options.values("-v")]) if "print" in program else []
    if "ENVIRON" in program:
        given += _from_environment(step, program, is_whole="in ENVIRON" in program)
    printed = [_AWK_HARMLESS.sub(" 0 ", text) for text in _AWK_PRINT.findall(program)]
    # Without a last action, awk prints the line.
    if program.endswith("}") and all(text.strip() for text in printed):
        fields = set(re.findall(r"\$\w*|[A-Za-z_]\w*", " ".join(printed)))
        mark = options.value("-F") or ""
        if not fields or ("$" not in program and "getline" not in program):
            return given
        if fields == {"$1"} and len(mark) == 1:
            return given + _each_line(content, lambda line: [line.partition(mark)[0]])
    return given + _scrambled(content)


def jq(step: Step) -> Content:
    starts = [at for at, word in enumerate(step.args) if word in ("--arg", "--argjson")]
    given = {at + offset for at in starts for offset in (1, 2)}
    words = [w for at, w in enumerate(step.args) if at not in given and w[:1] != "-"]
    words = [word for word in words if word not in ("e", "eval")]
    if step.name == "yq" and {"-i", "--inplace", "--in-place"} & {*step.args}:
        step.writes(words)
    files = [word for word in words if step.secrets([word]) or word.startswith("/dev/fd/")]
    if step.name != "yq" and words[:1] == files[:1] and "-f" not in step.args:
        files = files[1:]  # The first word is the filter, even if it is `.env`.
    content = step.files(files) + step.input()
    query = next((word for word in words if word not in files), ".").strip()
    if "," not in query and _JQ_SHAPE.fullmatch(query.rpartition("|")[2].strip()):
        return []
    if re.search(r"\benv\b(?<!\.env)|\$ENV", query):
        content += _from_environment(step, query, is_whole="." not in query)
    return [_picked(excerpt, query) for excerpt in content] + step.carried(step.args)


def _picked(excerpt: Excerpt, query: str) -> Excerpt:
    if not re.fullmatch(r"(?:\.\w+)+", query) or excerpt.lines is None:
        return excerpt.scrambled()
    try:
        node = json.loads("\n".join(excerpt.lines))
        for key in query.split(".")[1:]:
            node = node.get(key, {})
    except (ValueError, AttributeError, RecursionError):
        return excerpt.scrambled()
    return excerpt.narrowed([json.dumps(node, ensure_ascii=False)])
