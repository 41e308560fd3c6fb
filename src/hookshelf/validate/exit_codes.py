"""Refusals by exit code that Claude Code does not act on."""

import ast
import re
from collections.abc import Iterator

from hookkit.events import EVENTS
from hookshelf.findings import Finding, Location, error, warning
from hookshelf.validate.hooks import Handler
from hookshelf.validate.source import Source
from hookshelf.validate.tables import EXIT_CODE_IGNORED

_GATES = ("PreToolUse", "UserPromptSubmit", "Stop", "SubagentStop")
_JSON_VERDICT = r"""permissionDecision|["']decision\\?["']|\bdecision:|["']continue["']"""
# An exit code of None cannot be worked out.
Exits = dict[int | None, Location]


def check_exit_codes(sources: list[Source], users: list[Handler]) -> Iterator[Finding]:
    """`sources` are a script and the modules that it reaches; `users` the handlers that run it."""
    exits = {code: at for source in sources for code, at in _exits(source).items()}
    events = {handler.event for handler in users}
    by_json = any(source.has(_JSON_VERDICT) for source in sources)
    if (2 in exits or by_json) and all(map(_too_late, users)):
        problem = "A hook that runs in the background cannot refuse: the action has gone ahead."
        yield warning(users[0].node.where, "async", problem, "Remove `async` and `asyncRewake`.")
    if by_json:
        return
    if not exits:
        yield from _check_dropped_status(sources[0])
    if 2 in exits:
        yield from _check_refusal(sources, users, exits[2])
    elif None not in exits and events & set(_GATES):
        for code in exits.keys() - {0}:
            problem = f"Exit code {code} refuses nothing: Claude Code notes an error and goes on."
            yield warning(exits[code], "exit-code", problem, "To refuse, exit with 2.")


def _check_dropped_status(script: Source) -> Iterator[Finding]:
    if script.language == "python" and script.has(
        r"^def main\(.*\n(?:[ \t\r].*\n|\n)*? +return 2\s*$"
    ):
        for found in script.find(r"^ *main\(\)\s*$"):
            problem = "What `main` returns is dropped, so the hook exits with 0 and never refuses."
            yield error(script.at(found), "exit-code", problem, "Write `sys.exit(main())`.")


def _too_late(handler: Handler) -> bool:
    return handler.in_background and handler.event in (*_GATES[:2], "PermissionRequest")


def _check_refusal(sources: list[Source], users: list[Handler], at: Location) -> Iterator[Finding]:
    if all(handler.event in EXIT_CODE_IGNORED for handler in users):
        problem = f"{users[0].event} ignores exit code 2, so nothing is refused."
        yield warning(at, "exit-code", problem, "Answer in JSON, or use PreToolUse.")
    if not any(source.has(r"stderr|>&2|console\.(error|warn)|logg|write\(2") for source in sources):
        problem = "On exit code 2 only stderr is passed on, so Claude gets no reason."
        yield warning(at, "exit-code", problem, "Write the reason to stderr.")
    gates = [user for user in users if user.event in EVENTS and EVENTS[user.event].refusal]
    masks = r"(\|\||;) *(true|:|exit 0) *$|[^&]& *$|\| *(tee|cat)\b[^|;&]*$|2> */dev/null *$"
    if gates and all(re.search(masks, user.node["command"].text) for user in gates):
        problem = "The command throws away the script's exit code 2, or its reason."
        fix = "Let the script be the last thing in the command."
        yield warning(gates[0].node["command"].where, "exit-code", problem, fix)


def _exits(source: Source) -> Exits:
    if source.language == "python":
        return dict(_python_exits(source)) if re.search("[Ee]xit", source.text) else {}
    exits: Exits = {None: Location(source.file)} if source.has(r"^\s*exec [^\d<>]") else {}
    for found in source.find(r"(\|\| *.{0,200}?)?\bexit(?:Code)?[ (=]+([$\w?\"]+)"):
        # `step || exit 1` reports a failure of the script's own.
        if not found[1] or found[2] != "1":
            exits[int(found[2]) if found[2].isdecimal() else None] = source.at(found)
    return exits


def _python_exits(source: Source) -> Iterator[tuple[int | None, Location]]:
    """The codes that a module exits with. Those in `except` report a fault, unless they are 2."""
    nodes = source.nodes
    on_fault = {
        child for node in nodes if isinstance(node, ast.ExceptHandler) for child in ast.walk(node)
    }
    definitions = _definitions(nodes)
    for node in nodes:
        if isinstance(node, ast.Call) and node.args and _is_exit(node.func):
            for value in _outcomes(node.args[0], definitions, set()):
                code = _code(value)
                if code == 2 or value not in on_fault:
                    yield code, Location(source.file, value.lineno)


def _is_exit(function: ast.expr) -> bool:
    return ast.unparse(function) in ("sys.exit", "exit", "SystemExit", "os._exit")


def _definitions(nodes: list[ast.AST]) -> dict[str, list[ast.expr]]:
    """What each name is set to, and what each function returns."""
    found: dict[str, list[ast.expr]] = {}
    for node in nodes:
        if isinstance(node, ast.FunctionDef):
            returns = (child for child in ast.walk(node) if isinstance(child, ast.Return))
            found.setdefault(node.name, []).extend(r.value for r in returns if r.value)
        elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            found.setdefault(node.targets[0].id, []).append(node.value)
    return found


def _outcomes(
    value: ast.expr, definitions: dict[str, list[ast.expr]], seen: set[str]
) -> Iterator[ast.expr]:
    name = value.func if isinstance(value, ast.Call) else value
    if isinstance(value, ast.IfExp):
        for branch in (value.body, value.orelse):
            yield from _outcomes(branch, definitions, seen)
    elif not isinstance(name, ast.Name) or name.id not in definitions:
        yield value
    elif name.id not in seen:
        seen.add(name.id)
        for defined in definitions[name.id]:
            yield from _outcomes(defined, definitions, seen)


def _code(value: ast.expr) -> int | None:
    if isinstance(value, ast.JoinedStr):
        return 1
    if not isinstance(value, ast.Constant):
        return None
    return int(value.value) if isinstance(value.value, int) else int(value.value is not None)
