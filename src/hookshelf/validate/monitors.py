"""A plugin's monitors, and whether their lines reach Claude."""

import re
from collections.abc import Iterator

from hookshelf.findings import Finding, Location, did_you_mean, error, warning
from hookshelf.validate.documents import Node
from hookshelf.validate.folder import Folder
from hookshelf.validate.imports import check_isolation, own_modules
from hookshelf.validate.launches import Launch, shell_form
from hookshelf.validate.options import variables_read
from hookshelf.validate.programs import check_launch
from hookshelf.validate.script_paths import check_script_paths
from hookshelf.validate.source import Source
from hookshelf.validate.tables import PLACEHOLDERS

_FLUSHES = r"\.flush\(|flush *= *(True|1)|line_buffering|write_through|os\.write\(|buffering *="
_WAITS = r"sleep|wait|select|poll|recv|accept|\.get\(|\.run\(|\bread\b"
_BUFFERED_GREP = r"(?: -[fF]|--follow)\b[^|\n]*\| *e?grep\b(?![^|\n]*(?:--line-buffered| -[qm]))"
_COMMAND_FAULTS = {
    r"[^&]& *$": (
        "The shell exits at once and leaves the program behind, so the monitor ends.",
        "Remove the `&`: Claude Code runs it in the background.",
    ),
    r"""(?:^|[^\d>&]|\b1|&)>>? *(?:&2|["$\w/.~][^\s;&|]*)(?: +2>&1)? *$""": (
        "Only stdout reaches Claude, and this command sends it elsewhere.",
        "Remove the redirection.",
    ),
}


def check_monitors(plugin: Folder) -> Iterator[Finding]:
    names = set()
    for monitor in plugin.monitors:
        name = monitor["name"]
        if name.text and name.text in names:
            problem = f"Two monitors are called `{name.text}`, so none is loaded."
            yield error(name.where, "duplicate", problem, "Give each a name of its own.")
        names.add(name.text)
        trigger, _, skill = monitor["when"].text.partition(":")
        if trigger == "on-skill-invoke" and skill and skill not in plugin.skills:
            problem = f"The plugin has no skill `{skill}`, so this monitor never starts."
            fix = did_you_mean(skill, plugin.skills, "Add the skill, or use `always`.")
            yield error(monitor["when"].where, "monitor", problem, fix)
        if monitor["command"].text.strip():
            yield from _check_command(monitor["command"], plugin)


def _check_command(command: Node, plugin: Folder) -> Iterator[Finding]:
    for pattern, (problem, fix) in _COMMAND_FAULTS.items():
        if re.search(pattern, command.text):
            yield warning(command.where, "monitor", problem, fix)
    yield from _check_pipes(Source(command.file, command.text, command.where.line))
    for name in re.findall(r"\$\{?(CLAUDE_(?:PLUGIN|PROJECT)_\w+)", command.text):
        if name not in PLACEHOLDERS:
            fix = did_you_mean(name, PLACEHOLDERS, "") if "_OPTION_" not in name else ""
            problem = f"A monitor gets no `{name}`, so it is empty."
            yield error(command.where, "variable", problem, fix or "Read a file of settings.")
    for launch in (yield from shell_form(command, plugin.root, monitor=True)):
        if script := (yield from check_launch(launch, command, plugin)):
            yield from check_isolation(launch, script, plugin)
            yield from check_script_paths(script, launch, plugin)
            sources = own_modules(script, plugin)
            yield from _check_variables(sources, command)
            if script.language == "shell":
                yield from _check_pipes(script)
            elif script.language == "python" and not plugin.has("vendor/hookkit"):
                yield from _check_output(sources, launch, command)


def _check_pipes(shell: Source) -> Iterator[Finding]:
    for found in shell.find(_BUFFERED_GREP):
        problem = "In a pipe, grep holds its lines back until it has several kilobytes."
        yield warning(shell.at(found), "monitor", problem, "Add `--line-buffered`.")


def _check_variables(sources: list[Source], command: Node) -> Iterator[Finding]:
    for source in sources:
        for found in variables_read(source):
            name = found[1]
            needed = name.startswith("CLAUDE_PLUGIN_") or found[0] == f'environ["{PLACEHOLDERS[2]}'
            if needed and f"{name}=" not in command.text:
                problem = f"A monitor's environment has no `{name}`."
                fix = "Pass a placeholder as an argument; keep settings in the data folder."
                yield warning(source.at(found), "variable", problem, fix)


def _check_output(sources: list[Source], launch: Launch, command: Node) -> Iterator[Finding]:
    script = sources[0]
    code = "\n".join(source.code for source in sources)
    flags = [*launch.flags, *script.shebang[1:]]
    unbuffered = "PYTHONUNBUFFERED" in command.text or any(re.match(r"-\w*u", f) for f in flags)
    whole = Location(script.file)
    prints = len(re.findall(r"\bprint\(", code)) > len(re.findall(r"file *= *sys\.stderr", code))
    if not prints and not re.search(r"stdout(?!\.flush)|subprocess|os\.(write|exec|system)", code):
        problem = "The monitor writes nothing to stdout, which is all that Claude hears."
        yield warning(whole, "monitor", problem, "Print one line for each event.")
    elif re.search(r"\bwhile |sleep\(", code) and not unbuffered and not re.search(_FLUSHES, code):
        problem = "Python holds piped output back, so Claude hears nothing for hours."
        yield error(whole, "monitor", problem, "Print with `flush=True`.")
    if (loop := next(script.find(r"\bwhile (True|1):"), None)) and not re.search(_WAITS, code):
        problem = "This loop never waits, so it keeps a processor busy all session."
        yield warning(script.at(loop), "monitor", problem, "Sleep between rounds.")
    for found in script.find(r"json\.loads?\(sys\.stdin|(?<![\w.])input\("):
        problem = "A monitor gets no payload and no input, so this waits for ever or fails."
        yield warning(script.at(found), "monitor", problem, "Take arguments instead.")
