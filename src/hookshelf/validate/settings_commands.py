"""Whether the commands of a settings file can be started on this machine."""

import os
import re
from collections import defaultdict
from collections.abc import Generator, Iterator
from dataclasses import replace
from pathlib import Path

from hookshelf.findings import Finding, error
from hookshelf.validate.documents import Node, result_of
from hookshelf.validate.exit_codes import check_exit_codes
from hookshelf.validate.hook_commands import launches_of
from hookshelf.validate.hooks import Handler, handlers
from hookshelf.validate.launches import PROJECT, Launch
from hookshelf.validate.programs import check_executable
from hookshelf.validate.source import Source, language_of_name

_UNFOLLOWED_MOVE = re.compile(r"pushd |-execdir |env (-C|--chdir)")


def check_settings_commands(events: Node, project: Path | None) -> Iterator[Finding]:
    uses: dict[str, list[Handler]] = defaultdict(list)
    for handler in handlers(events):
        node = handler.node
        written = " ".join(word.text for word in (node["command"], *node["args"].elements()))
        if found := re.search(r"\$\{?(CLAUDE_PLUGIN_\w+|user_config\.\w+)(?![\w:])", written):
            problem = f"Only a plugin's hooks get `{found[1]}`, so this hook fails."
            yield error(node["command"].where, "variable", problem, "Write out its value.")
            continue
        launches = yield from launches_of(node, project or node.file.parent)
        for script in (yield from _check_files(launches, node["command"], project)):
            uses[script].append(handler)
    for script, users in uses.items():
        if (source := Source.read(script)).language:
            yield from check_exit_codes([source], users)


def check_status_line(line: Node, project: Path | None) -> Iterator[Finding]:
    """Only its files, and as warnings: a plugin may write the script when a session starts."""
    launches = result_of(launches_of(line, project or line.file.parent))
    for finding in _check_files(launches, line["command"], project):
        yield replace(finding, level="warning")


def _check_files(
    launches: list[Launch], command: Node, project: Path | None
) -> Generator[Finding, None, list[str]]:
    """Returns the scripts that are there."""
    # A command that tests for its script first does no harm without it.
    is_unsure = any(launch.program in ("[", "test") for launch in launches)
    is_unsure |= bool(_UNFOLLOWED_MOVE.search(command.text))
    scripts = []
    for launch in launches:
        for word in filter(None, {launch.words[0], launch.script}):
            path = _path(word, launch, project)
            if path and os.path.isfile(path) and os.access(path, os.R_OK):
                scripts += [path] if word == launch.script else []
                if word == launch.script == launch.words[0] and not is_unsure:
                    faults = check_executable(Source.read(path))
                    yield from (fault for fault in faults if fault.level == "error")
            elif path and not os.path.exists(path) and not is_unsure:
                problem = f"There is no `{path}`, so this command fails every time."
                finding = error(command.where, "path", problem, "Mend the path, or remove it.")
                yield replace(finding, level="warning") if "||" in command.text else finding
    return scripts


def _path(word: str, launch: Launch, project: Path | None) -> str | None:
    """The file that a program or script stands for, if that can be told."""
    if not word.startswith(("/", "~", "$")):
        is_file = "/" in word if word == launch.words[0] else language_of_name(word)
        # An option of a runner, such as `uv run --directory`, may say where the path starts.
        before = launch.words[: launch.words.index(word)]
        is_moved = not launch.language and any(other.startswith("-") for other in before)
        folder = launch.folder or PROJECT
        if not is_file or is_moved or not folder.startswith(PROJECT) or ":" in word:
            return None
        word = f"{folder}/{word.removeprefix('./')}"
    path = os.path.expanduser(word.replace(PROJECT, str(project)) if project else word)
    return path if os.path.isabs(path) and not re.search(r"[$*?`{]", path) else None
