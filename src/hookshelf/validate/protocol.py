"""What a hook's script, in any language, reads from its payload and writes as its reply."""

import ast
import re
from collections.abc import Iterator

from hookkit import events
from hookkit.events import EVENTS
from hookshelf.findings import Finding, Location, error, warning
from hookshelf.validate.hooks import Handler
from hookshelf.validate.shape import near_miss
from hookshelf.validate.source import Source
from hookshelf.validate.tables import TOOL_INPUT_FIELDS, TOOLS, payload_fields

# What is wrong with a reply, and the fix.
Fault = tuple[str, str] | None
# A key of an object in JSON, Python, JavaScript or jq, with its value if that is a quoted word.
_MEMBER = re.compile(
    r"""[{,]\s*(?:\\?["'])?(?P<key>\w+)(?:\\?["'])? *: *"""
    r"""(?:\\?["'](?P<value>\w+)\\?["'](?=\s*[,}]))?"""
)
_READ = r"""(?:\.get\(|\[)["'](\w+)["']"""
_NESTED = ("permissionDecision", "additionalContext", "updatedInput", "updatedToolOutput")
_REPLY_KEYS = (
    *_NESTED,
    *("hookSpecificOutput", "hookEventName", "permissionDecisionReason", "systemMessage"),
)
_VALUES = {
    "permissionDecision": ("allow", "deny", "ask", "defer"),
    "decision": ("block", "approve"),
    "behavior": ("allow", "deny"),
}
_OTHER_NAMES = {
    **dict.fromkeys(("tool_result", "tool_output"), "tool_response"),
    **dict.fromkeys(("user_prompt", "user_input"), "prompt"),
    **dict.fromkeys(("input", "parameters", "arguments", "tool_args"), "tool_input"),
    "tool": "tool_name",
    "cmd": "command",
}


def check_input(script: Source, users: list[Handler]) -> Iterator[Finding]:
    for found in script.find(r"/dev/tty\b"):
        problem = "A hook has no terminal, so /dev/tty cannot be opened."
        fix = "Reply with `systemMessage` or `terminalSequence`."
        yield warning(script.at(found), "terminal", problem, fix)
    for found in script.find(r"""tool_name\W{0,9} [!=]=+ ["'](\w+)["']"""):
        if (
            found[1] not in TOOLS
            and (meant := near_miss(found[1], TOOLS))
            and meant not in script.text
        ):
            problem = f"No tool is called `{found[1]}`, so this comparison never changes."
            yield warning(script.at(found), "payload", problem, f"Did you mean `{meant}`?")
    known = {field for handler in users for field in payload_fields(handler.event)}
    if script.language == "python":
        holder = next(script.find(r"(\w+) *= *json\.loads?\(sys\.stdin"), None)
        reads = list(script.find(rf"(?<![\w.]){holder[1]}{_READ}")) if holder else []
    else:
        reads = []
    used = {handler.event for handler in users}
    if used <= EVENTS.keys():
        yield from _check_fields(
            script, reads, known, f"The payload of {' or '.join(sorted(used))}"
        )
    if all(re.fullmatch(r"[A-Za-z|]*", user.matcher) and user.matcher for user in users):
        inner = rf"""tool_input(?:["'](?:\]|, *\{{\}}\)|\))?(?: or \{{\}}\))?)?{_READ}"""
        reads = list(script.find(inner if script.language == "python" else r"\.tool_input\.(\w+)"))
        yield from _check_fields(script, reads, set(TOOL_INPUT_FIELDS), "`tool_input`", loose=True)


def _check_fields(
    script: Source, reads: list[re.Match[str]], known: set[str], holder: str, loose: bool = False
) -> Iterator[Finding]:
    """An unknown field is fine as a fallback, beside the right one."""
    read = {found[1] for found in reads}
    reads_its_own = loose or bool(read & (known - payload_fields("Payload")))
    for found in reads:
        name = found[1]
        meant = _OTHER_NAMES.get(name) or near_miss(name, known)
        if name in known or meant in read or (reads_its_own and meant not in known):
            continue
        fix = (
            f"Did you mean `{meant}`?" if meant in known else f"It has {', '.join(sorted(known))}."
        )
        problem = f"{holder} has no `{name}`, so the script never sees what it looks for."
        yield warning(script.at(found), "payload", problem, fix)


def check_replies(sources: list[Source], users: list[Handler]) -> Iterator[Finding]:
    """`sources` are a script and the modules that it reaches; `users` the handlers that run it."""
    used = {handler.event for handler in users}
    if not used <= EVENTS.keys():
        return
    code = "\n".join(source.code for source in sources)
    # A script that asks which event it has may serve more of them than this plugin gives it.
    report = warning if "hook_event_name" in code else error
    for source in sources:
        for member in _MEMBER.finditer(source.code):
            key, value = member["key"], member["value"]
            if key == "decision" and not _is_printed(source, member):
                continue
            # A module may be shared with the scripts of other events.
            for_event = _event_fault(key, value, used) if source is sources[0] else None
            if fault := _key_fault(key, code) or for_event or _value_fault(key, value, code):
                problem = f"This reply {fault[0]}, so Claude Code does not act on it."
                yield report(source.at(member, 1), "reply", problem, fault[1])


def _key_fault(key: str, code: str) -> Fault:
    if key == "hookSpecificOutput" and "hookEventName" not in code:
        return "has no `hookEventName`", "Add it, with the name of the event."
    if key in _NESTED and "hookSpecificOutput" not in code:
        return f"has `{key}` at the top level", "Put it inside `hookSpecificOutput`."
    if (meant := _misspelt(key)) and not re.search(rf"\b{meant}\b", code):
        return f"has no field `{key}`", f"Did you mean `{meant}`?"
    return None


def _misspelt(key: str) -> str | None:
    unlike = len(key) < 12 or key in _REPLY_KEYS or key == "hook_event_name"
    return None if unlike else near_miss(key, _REPLY_KEYS)


def _is_printed(source: Source, found: re.Match[str]) -> bool:
    """Whether a word as common as `decision` is part of a reply, rather than of a log entry."""
    around = source.code[max(found.start() - 60, 0) : found.end() + 120]
    return re.search(r"""\breason\b|print\(json|sys\.stdout|echo ['"]\{""", around) is not None


def _event_fault(key: str, value: str | None, used: set[str]) -> Fault:
    refusals = {EVENTS[event].refusal for event in used}
    on = " or ".join(sorted(used))
    if key == "hookEventName" and value and value not in used:
        return f"names {value}, but the script runs on {on}", "Name the event that it answers."
    if key == "permissionDecision" and events.PERMISSION not in refusals:
        return f"has a `{key}`, which {on} does not take", "That field is for PreToolUse."
    if key == "additionalContext" and not any(EVENTS[event].tells_claude for event in used):
        return f"has `{key}`, which {on} does not take", "Use an event that Claude hears from."
    if key == "decision" and value and not refusals & {events.DECISION, events.PERMISSION}:
        return f"has a top-level `decision`, which {on} does not take", "See its reference."
    return None


def _value_fault(key: str, value: str | None, code: str) -> Fault:
    checked = key in _VALUES and (key != "behavior" or "hookSpecificOutput" in code)
    if checked and value and value not in _VALUES[key]:
        return f"gives `{key}` the value `{value}`", f"Use one of: {', '.join(_VALUES[key])}."
    return None


def check_stdout(sources: list[Source], users: list[Handler]) -> Iterator[Finding]:
    """Claude Code reads a reply only if stdout holds its JSON and nothing else."""
    script = sources[0]
    if script.language != "python":
        return
    keys = "hookSpecificOutput|decision|systemMessage|continue"
    for found in script.find(rf"""print\(\s*(?:str\()?\{{\s*["'](?:{keys})["']"""):
        problem = "This prints a Python dict, which is not JSON, so the reply is ignored."
        yield error(script.at(found), "reply", problem, "Print `json.dumps(...)` of it.")
    calls = (node for node in script.nodes if isinstance(node, ast.Call))
    prints = [call for call in calls if ast.unparse(call.func) == "print"]
    shown = [call for call in prints if not any(word.arg == "file" for word in call.keywords)]
    silent = not shown and len(sources) == 1 and not script.has(r"stdout|subprocess|os\.write")
    if silent and (found_reply := next(script.find("hookSpecificOutput"), None)):
        problem = "This reply is never written to stdout, so Claude Code does not get it."
        yield error(script.at(found_reply), "reply", problem, "Print it with `json.dumps`.")
    elif silent and any(user.event == "WorktreeCreate" for user in users):
        problem = "The script prints no path, so Claude Code can make no work tree any more."
        yield error(Location(script.file), "reply", problem, "Make one, and print its path.")
    if script.has("permissionDecision") and not script.has("argv|argparse"):
        for call in shown:
            if call.args and re.match(r"""f?["']+\w""", ast.unparse(call.args[0])):
                problem = "Beside other text on stdout, the JSON reply is not understood."
                fix = "Print it with `file=sys.stderr`."
                yield warning(Location(script.file, call.lineno), "reply", problem, fix)
