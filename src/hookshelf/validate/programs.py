"""Whether what a command starts is there once the plugin is installed, and can be started."""

import os
import posixpath
import re
from collections.abc import Generator, Iterator

from hookshelf.findings import Finding, Location, did_you_mean, error, warning
from hookshelf.validate.documents import Node
from hookshelf.validate.folder import Folder
from hookshelf.validate.launches import DATA, PROJECT, ROOT, Launch
from hookshelf.validate.shape import near_miss
from hookshelf.validate.shell_syntax import check_shell
from hookshelf.validate.source import Source, language_of_name, language_of_program

_TAKE_MISSING_PATHS = ("[", "[[", "test", "mkdir", "rm", "touch", "echo", "printf")
_ON_EVERY_MACHINE = r"/bin/(ba)?sh|/usr/bin/(env|python3|perl)"


def check_launch(
    launch: Launch, command: Node, plugin: Folder
) -> Generator[Finding, None, Source | None]:
    """Returns the plugin's own script that the launch runs, if there is one."""
    yield from check_interpreter(launch.words[0], command.where)
    if launch.inline_python:
        yield from _check_inline_python(launch.inline_python, command.where)
    elif launch.language == "python" and len(launch.words) == 1:
        problem = "Python is given no script, so it takes its input for one."
        yield error(command.where, "path", problem, f"Name a script under `{ROOT}`.")
    for word in launch.words:
        relative = launch.in_plugin(word) if word.startswith(ROOT) else None
        if relative and word != launch.script and launch.program not in _TAKE_MISSING_PATHS:
            yield from check_path(relative, command.where, plugin, sure=False)
    return (yield from _find_script(launch, command, plugin))


def _find_script(
    launch: Launch, command: Node, plugin: Folder
) -> Generator[Finding, None, Source | None]:
    word, where = launch.script, command.where
    if not word:
        return None
    # A bare program is looked up on PATH, also after `cd`.
    relative = launch.in_plugin(word) if "/" in word or word != launch.words[0] else None
    if relative is None:
        # A path that the command line computes from the root may well lead back to it.
        computed = "$" in word.replace(ROOT, "") and not word.startswith((DATA, PROJECT))
        if not (computed and re.search(r"CLAUDE_PLUGIN_ROOT\b|user_config", str(command.value))):
            yield from _check_outside(word, where, plugin)
        return None
    yield from check_path(relative, where, plugin)
    if launch.language == "python" and plugin.has(f"{relative}/__main__.py"):
        relative = posixpath.normpath(f"{relative}/__main__.py")
    file = plugin.root / relative
    if os.path.isdir(file) and launch.program != "node":
        problem = f"`{relative}` is a folder, which cannot be run."
        yield error(where, "path", problem, "Name the script in it.")
    if relative.startswith("..") or not os.path.isfile(file):
        return None
    yield from _check_script(plugin.source(relative), launch, plugin)
    return plugin.source(relative)


def check_path(
    relative: str, where: Location, plugin: Folder, *, sure: bool = True
) -> Iterator[Finding]:
    if re.search(r"[*$?]", relative):
        return
    report = error if sure or language_of_name(relative) else warning
    if "\\" in relative:
        problem = "Only Windows takes a backslash for a separator, so elsewhere this path fails."
        yield report(where, "path", problem, "Write forward slashes.")
    elif relative.split("/")[0] == "..":
        problem = f"`{relative}` is outside the plugin, and an install copies only its folder."
        yield error(where, "path", problem, f"Keep the file in the plugin, under `{ROOT}/`.")
    elif not plugin.has(relative):
        fix = did_you_mean(relative, plugin.paths, "Add the file, or mend the path.")
        yield report(where, "path", f"The plugin has no `{relative}`, so this fails.", fix)


def check_interpreter(program: str, where: Location) -> Iterator[Finding]:
    name = posixpath.basename(program)
    fixed = program.startswith("/") and not re.fullmatch(_ON_EVERY_MACHINE, program)
    if re.fullmatch(r"py|python(2|[23]\.\d+)?", program):
        problem = f"Many machines have no `{program}`, and there this never runs."
        yield warning(where, "interpreter", problem, "Use `python3`.")
    elif fixed and language_of_program(name):
        problem = f"Many machines have no `{program}`, and there this never runs."
        yield warning(where, "interpreter", problem, f"Let PATH find `{name}`.")
    elif not re.fullmatch(r"python3|ipython3?|pythonw", name) and near_miss(program, ["python3"]):
        problem = f"There is no program called `{program}`, so this never runs."
        yield error(where, "interpreter", problem, "Did you mean `python3`?")


def check_executable(source: Source) -> Iterator[Finding]:
    """For a file that is started by its path, without an interpreter."""
    top = Location(source.file, 1)
    if os.name != "nt" and not source.file.stat().st_mode & 0o100:
        problem = "The file is started directly but is not executable, so it never runs."
        fix = "Run `chmod +x` on it, and commit the mode."
        yield error(Location(source.file), "run-bit", problem, fix)
    if not source.shebang:
        if source.language and source.language != "powershell":
            problem = "The file is started directly, but its very first bytes are no shebang."
            fix = "Start it with a line such as `#!/usr/bin/env python3`, with nothing before."
            yield error(top, "shebang", problem, fix)
        return
    program, *arguments = source.shebang
    if source.text.partition("\n")[0].endswith("\r"):
        problem = "The shebang ends in a carriage return, so its interpreter is not found."
        yield error(top, "crlf", problem, "Save the file with LF line endings.")
    if posixpath.basename(program) != "env" and program.startswith("/"):
        yield from check_interpreter(program, top)
    elif program != "/usr/bin/env" or not arguments:
        problem = f"The shebang's `{program}` cannot be started, so the script never runs."
        yield error(top, "shebang", problem, "Write `#!/usr/bin/env` and the interpreter.")
    elif len(arguments) > 1 and not arguments[0].startswith("-S"):
        problem = f"Linux looks for one program called `{' '.join(arguments)}`."
        yield error(top, "shebang", problem, "Write `env -S`, or drop the arguments.")
    else:
        yield from check_interpreter(source.interpreter, top)


def _check_script(source: Source, launch: Launch, plugin: Folder) -> Iterator[Finding]:
    direct = launch.script == launch.words[0]
    if direct:
        yield from check_executable(source)
    runner = source.interpreter if direct else launch.program
    language = language_of_program(runner)
    whole = Location(source.file)
    if language and source.language and language != source.language:
        problem = f"This {source.language} script is started with {runner}, which cannot run it."
        yield error(whole, "interpreter", problem, "Start it with its own interpreter.")
    elif not source.text.strip():
        yield error(whole, "script", "The script is empty, so it does nothing.", "Write it.")
    elif (language or source.language) == "python":
        plugin.entry_points[plugin.relative(source.file)] = language == "python"
    elif (language or source.language) == "shell":
        if "\r\n" in source.text:
            problem = "The shell reads each carriage return as part of a command."
            yield error(Location(source.file, 1), "crlf", problem, "Save it with LF line endings.")
        yield from check_shell(source, runner)


def _check_outside(word: str, where: Location, plugin: Folder) -> Iterator[Finding]:
    """A script whose path does not start at the plugin's root."""
    path = word.replace("\\", "/")
    is_file = bool(language_of_name(path))
    name = posixpath.basename(path)
    own = next((file for file in plugin.files if posixpath.basename(file) == name), None)
    if own and (is_file or path.endswith(f"/{own}")):
        problem = f"`{word}` does not lead to the plugin's file on a user's machine."
        yield error(where, "path", problem, f"Write `{ROOT}/{own}`.")
    elif re.match(r"/Users/|/home/|/root/|[A-Za-z]:/", path) or (is_file and "$" not in path):
        problem = f"`{word}` is not part of the plugin, so users do not have it."
        yield warning(where, "path", problem, f"Ship it in the plugin, under `{ROOT}/`.")


def _check_inline_python(code: str, where: Location) -> Iterator[Finding]:
    source = Source(where.file, code)
    if source.code.strip() and not source.tree.body and "$" not in code:
        problem = "The code after `-c` is not valid Python, so it fails on every call."
        yield error(where, "python", problem, "Mend it, or move it into a script.")
