"""Whether the hooks of a settings file can be started on this machine."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from hookshelf.findings import Finding, error
from hookshelf.validate.documents import Node
from hookshelf.validate.hook_commands import launches_of
from hookshelf.validate.hooks import handlers
from hookshelf.validate.launches import PROJECT, Launch
from hookshelf.validate.programs import check_executable
from hookshelf.validate.source import Source


def check_settings_commands(events: Node, project: Path | None) -> Iterator[Finding]:
    for handler in handlers(events):
        node = handler.node
        written = " ".join(word.text for word in (node["command"], *node["args"].elements()))
        if found := re.search(r"\$\{?(CLAUDE_PLUGIN_\w+|user_config\.\w+)(?![\w:])", written):
            problem = f"Only a plugin's hooks get `{found[1]}`, so this hook fails."
            yield error(node["command"].where, "variable", problem, "Write out its value.")
            continue
        launches = yield from launches_of(node, project or node.file.parent)
        # A command that tests for its script first does no harm without it.
        if not any(launch.program in ("[", "test") for launch in launches):
            for launch in launches:
                yield from _check_script(launch, node["command"], project)


def _check_script(launch: Launch, command: Node, project: Path | None) -> Iterator[Finding]:
    script = launch.script or ""
    path = os.path.expanduser(script.replace(PROJECT, str(project)) if project else script)
    if not os.path.isabs(path) or "$" in path:
        return
    if not os.path.exists(path):
        problem = f"There is no `{path}`, so this hook fails on every call."
        yield error(command.where, "path", problem, "Mend the path, or remove the hook.")
    elif script == launch.words[0] and os.path.isfile(path) and os.access(path, os.R_OK):
        yield from (f for f in check_executable(Source.read(Path(path))) if f.level == "error")
