"""Files and arguments that a script counts on, and does not get once it is installed."""

import posixpath
import re
from collections.abc import Iterator

from hookshelf.findings import Finding, warning
from hookshelf.validate.folder import Folder
from hookshelf.validate.launches import Launch
from hookshelf.validate.programs import check_path
from hookshelf.validate.source import Source

_STARTED_BY_SHELL = (
    r"""(?:\$\{?(CLAUDE_PLUGIN_ROOT)\}?|\$\(dirname "?\$(?:0|\{BASH_SOURCE\[0\]\})"?\))"""
    r""""?/([\w./-]+\.(?:py|sh|js))\b"""
)
_OPENED = {
    "python": r"""(?<![\w.])(?:open|Path)\(\s*["']([\w./-]+)["']""",
    "shell": r"""^\s*(?:source|\.|python3|bash|sh) +"?([\w./-]+)""",
}
_HOME = r"""["' =](/(?:Users|home)/(?!linuxbrew)[\w.-]+/)[\w.]"""


def check_script_paths(script: Source, launch: Launch, plugin: Folder) -> Iterator[Finding]:
    beside = posixpath.dirname(plugin.relative(script.file))
    if script.language == "shell":
        yield from _check_wrapped(script, beside, plugin)
    elif script.language == "python":
        yield from _check_arguments(script, launch)
    if script.language in _OPENED and not launch.folder and not script.has(r"\b(cd |chdir)"):
        for found in script.find(_OPENED[script.language]):
            places = (posixpath.normpath(f"{start}/{found[1]}") for start in (beside, "."))
            # A file at the plugin's top, such as README.md, is one that projects have too.
            if any("/" in place and place in plugin.files for place in places):
                problem = f"`{found[1]}` is looked for in the user's project, not in the plugin."
                fix = "Build the path from the script's own location."
                yield warning(script.at(found), "path", problem, fix)
    for found in script.find(_HOME) if plugin.house else ():
        problem = f"`{found[1]}` is one person's home, which users do not have."
        yield warning(script.at(found), "path", problem, "Use the plugin's or project's folder.")


def _check_wrapped(script: Source, beside: str, plugin: Folder) -> Iterator[Finding]:
    for found in script.find(_STARTED_BY_SHELL):
        path = posixpath.normpath(posixpath.join("" if found[1] else beside, found[2]))
        yield from check_path(path, script.at(found), plugin)
        if path in plugin.python_files:
            plugin.entry_points.setdefault(path, plugin.house)


def _check_arguments(script: Source, launch: Launch) -> Iterator[Finding]:
    if script.has(r"len\(sys\.argv|IndexError|sys\.argv\[\d*:|in sys\.argv"):
        return
    for found in script.find(r"sys\.argv\[(\d)\]"):
        if int(found[1]) > len(launch.arguments) and not re.search(r"\$[@*]", str(launch.words)):
            problem = f"The command passes no argument {found[1]}, so the script crashes here."
            fix = "Pass it. A hook's payload comes on stdin."
            yield warning(script.at(found), "script", problem, fix)
