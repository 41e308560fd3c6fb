"""A plugin's hook handlers: what they start, and whether that speaks the hook protocol."""

import re
from collections import defaultdict
from collections.abc import Generator, Iterator
from pathlib import Path

from hookshelf.findings import Finding, error, warning
from hookshelf.validate.documents import Node
from hookshelf.validate.exit_codes import check_exit_codes
from hookshelf.validate.folder import Folder
from hookshelf.validate.hooks import Handler, handlers
from hookshelf.validate.imports import check_isolation, own_modules
from hookshelf.validate.launches import Launch, exec_form, shell_form
from hookshelf.validate.options import check_option_references, check_variables
from hookshelf.validate.programs import check_launch
from hookshelf.validate.protocol import check_input, check_replies, check_stdout
from hookshelf.validate.script_paths import check_script_paths
from hookshelf.validate.source import Source


def launches_of(handler: Node, root: Path) -> Generator[Finding, None, list[Launch]]:
    command = handler["command"]
    if handler["type"].text != "command" or not command.text.strip():
        return []
    for word in (command, *handler["args"].elements()):
        if found := re.search(r"[\0\ud800-\udfff]", word.text):
            problem = f"No program can be given the character {found[0]!a}, so this hook fails."
            yield error(word.where, "encoding", problem, "Remove it.")
            return []
    if "args" in handler:
        return (yield from exec_form(command, handler["args"], root))
    if handler["shell"].text != "powershell":
        return (yield from shell_form(command, root))
    if bare := re.search(r"\$(CLAUDE_\w+)", command.text):
        problem = f"PowerShell reads `{bare[0]}` as a variable of its own, which is empty."
        yield error(command.where, "variable", problem, f"Write `$env:{bare[1]}`.")
    return []


def check_hook_commands(plugin: Folder) -> Iterator[Finding]:
    uses: dict[str, list[Handler]] = defaultdict(list)
    for handler in (handler for events in plugin.hooks for handler in handlers(events)):
        node = handler.node
        for text in (node["command"], *node["args"].elements()):
            yield from check_option_references(text, plugin)
        yield from _check_own_server(handler, plugin)
        where = node["args"] if node["args"].elements() else node["command"]
        scripts = []
        for launch in (yield from launches_of(node, plugin.root)):
            if script := (yield from check_launch(launch, where, plugin)):
                yield from check_isolation(launch, script, plugin)
                yield from check_script_paths(script, launch, plugin)
                scripts.append(script)
        for script in scripts:
            uses[plugin.relative(script.file)].append(handler)
        if re.search(r"[$\"']", node["command"].text):
            inline = Source(node.file, node["command"].text, node["command"].where.line)
            yield from check_variables(inline, plugin)
            if not scripts:
                yield from check_replies([inline], [handler])
    for file, users in uses.items():
        yield from _check_script(plugin.source(file), users, plugin)


def _check_script(script: Source, users: list[Handler], plugin: Folder) -> Iterator[Finding]:
    sources = own_modules(script, plugin)
    for source in sources:
        yield from check_variables(source, plugin)
    runner = next((source for source in sources if "run_hook(" in source.text), None)
    if runner is None or not plugin.has("vendor/hookkit"):
        yield from check_input(script, users)
        yield from check_replies(sources, users)
        yield from check_stdout(sources, users)
        yield from check_exit_codes(sources, users)
        return
    for handler in users:
        if not any(handler.event in source.text for source in sources):
            problem = f"{runner.file.name} has no handler for {handler.event}, so nothing happens."
            fix = "Give `run_hook` one, or remove the event."
            yield warning(handler.node.where, "event", problem, fix)


def _check_own_server(handler: Handler, plugin: Folder) -> Iterator[Finding]:
    node = handler.node
    for server in plugin.servers:
        if f"mcp__{server}__" in handler.matcher + node["if"].text:
            scoped = f"mcp__plugin_{plugin.name}_{server}__"
        elif node["server"].text == server:
            scoped = f"plugin:{plugin.name}:{server}"
        else:
            continue
        if scoped not in handler.matcher:
            problem = f"The plugin's own server is not called `{server}` in a session."
            yield warning(node.where, "matcher", problem, f"Write `{scoped}`.")
