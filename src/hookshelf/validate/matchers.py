"""Matchers and `if` rules that can never hold."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import regress

from hookkit.events import EVENTS
from hookkit.matchers import exact_names
from hookshelf.findings import Finding, did_you_mean, error, warning
from hookshelf.validate.documents import Node
from hookshelf.validate.shape import near_miss
from hookshelf.validate.tables import BUILT_IN_AGENTS, FORMER_TOOLS, TOOLS

_RULE = re.compile(r"(?P<tool>[\w*-]+)(?:\((?P<pattern>.*)\))?", re.DOTALL)
_SECOND_RULE = re.compile(r"\)\s*(?:[|&,;]+|or|and|OR|AND)?\s*!?[A-Z]\w+\(")
_PATH_TOOLS = ("Read", "Edit", "Write", "NotebookEdit")
_MCP_SAMPLE = "mcp__server__tool"


def check_matcher(node: Node, event: str) -> Iterator[Finding]:
    matcher, row = node.text, EVENTS[event]
    if matcher in ("", "*", ".*"):
        return
    if row.matches is None:
        problem = f"{event} ignores matchers, so this hook runs every time."
        yield error(node.where, "matcher", problem, "Remove it, and filter in the script.")
    elif event == "UserPromptExpansion" and matcher.lstrip("^(").startswith("/"):
        problem = "A command's name comes without its slash, so this hook never runs."
        yield error(node.where, "matcher", problem, "Remove the slash.")
    elif event == "FileChanged":
        yield from _check_watched_files(node)
    elif (names := exact_names(matcher, event)) is not None:
        yield from _check_names(node, names or [matcher], event)
    else:
        yield from _check_regex(node, event)


def check_if(node: Node, matcher: str, event: str) -> Iterator[Finding]:
    if not node.text:
        return
    rule = _RULE.fullmatch(node.text)
    if EVENTS[event].matches != "tool_name":
        problem = f"`if` holds only on tool events, so on {event} this hook never runs."
        yield error(node.where, "if", problem, "Remove it, and filter in the script.")
    elif not rule or rule["tool"] == "*" or _SECOND_RULE.search(node.text):
        problem = f"`{node.text}` is not one permission rule, so this hook never runs."
        fix = "Write one rule, such as `Bash(git *)`, and a handler of its own for each other."
        yield error(node.where, "if", problem, fix)
    elif rule["tool"].startswith("mcp__"):
        yield from _check_overlap(node, rule["tool"], matcher, event)
    elif rule["tool"] not in TOOLS:
        yield from _check_name(node, rule["tool"], event, "if")
    else:
        yield from _check_overlap(node, rule["tool"], matcher, event)
        if advice := _pattern_fix(rule["tool"], rule["pattern"] or ""):
            problem = f"`{node.text}` does not match the calls that it is meant to."
            yield warning(node.where, "if", problem, advice)


def _matches(matcher: str, event: str, value: str) -> bool:
    """As JavaScript has it. A broken regex counts as a match, since it is reported elsewhere."""
    if matcher in ("", "*"):
        return True
    if (names := exact_names(matcher, event)) is not None:
        return value in names
    return _regex_fault(matcher) is not None or regress.Regex(matcher).find(value) is not None


def _regex_fault(pattern: str) -> str | None:
    try:
        regress.Regex(pattern)
    except (regress.RegressError, UnicodeError) as fault:
        return str(fault)
    return None


def _known_values(event: str) -> Sequence[str]:
    return TOOLS if EVENTS[event].matches == "tool_name" else EVENTS[event].values


def _check_names(node: Node, names: list[str], event: str) -> Iterator[Finding]:
    """Beside a current tool, a name may be meant for an older Claude Code or another agent."""
    has_a_tool = any(name in TOOLS for name in names)
    for name in names:
        if name in _known_values(event) or (has_a_tool and name in FORMER_TOOLS):
            continue
        foreign = has_a_tool and not near_miss(name, TOOLS) and not name.startswith("mcp__")
        for finding in _check_name(node, name, event):
            yield replace(finding, level="warning") if foreign else finding


def _check_name(node: Node, name: str, event: str, rule: str = "matcher") -> Iterator[Finding]:
    field, known = EVENTS[event].matches, _known_values(event)
    # Any name may be a custom agent's, but these are slips.
    if field == "agent_type" and (name.title() in BUILT_IN_AGENTS or name in TOOLS):
        known = BUILT_IN_AGENTS
    if not known or name in known:
        return
    problem = f"`{name}` is no {field} of {event}, so the hook never runs for it."
    if field == "tool_name" and name.startswith("mcp__"):
        if not re.fullmatch(r"mcp__[\w-]+__[\w-]+", name):
            server = name.removeprefix("mcp__").rstrip("_")
            yield error(node.where, rule, problem, f"For a whole server: `mcp__{server}__.*`.")
        return
    could_be_new = re.fullmatch(r"[A-Z]\w+" if field == "tool_name" else r"[a-z_]+", name)
    report = warning if could_be_new and not near_miss(name, known) else error
    choices = "Name tools such as Bash, Edit or Write" if known is TOOLS else ", ".join(known)
    yield report(node.where, rule, problem, did_you_mean(name, known, f"{choices}; join with |."))


def _check_regex(node: Node, event: str) -> Iterator[Finding]:
    matcher = node.text
    if fault := _regex_fault(matcher):
        problem = f"`{matcher}` is not a JavaScript regex ({fault}), so the hook never runs."
        yield error(node.where, "matcher", problem, "List exact names with |, or mend the regex.")
        return
    known = _known_values(event)
    if not known:
        return
    if known is TOOLS and (rule := _RULE.fullmatch(matcher)) and rule["tool"] in TOOLS:
        if not any(_matches(matcher, event, tool) for tool in TOOLS):
            problem = "A matcher sees only the tool's name, so this hook never runs."
            fix = f'Match `{rule["tool"]}`, and give the handler `"if": "{matcher}"`.'
            yield error(node.where, "matcher", problem, fix)
        return
    branches = _branches(matcher)
    former = FORMER_TOOLS if len(branches) > 1 else []
    values = [*known, *former, _MCP_SAMPLE] if known is TOOLS else known
    for branch in branches:
        if whole := re.fullmatch(r"\^(mcp__[\w-]+)\$", branch):
            yield from _check_name(node, whole[1], event)
        elif known is TOOLS and _may_match_mcp(branch):
            continue
        elif not any(_matches(f"(?:{branch})", event, value) for value in values):
            word = re.sub(r"\W", "", branch)
            report = error if near_miss(word, known) else warning
            problem = f"`{branch}` matches no known {EVENTS[event].matches}, so it never holds."
            fix = "In a regex only | separates names; commas, spaces and letter case count."
            meant = "" if word in known else did_you_mean(word, known, "")
            yield report(node.where, "matcher", problem, meant or fix)


def _may_match_mcp(branch: str) -> bool:
    """Any server's name is possible, but none has a space or a list's punctuation in it."""
    required = re.sub(r"\[.*?\]|\{.*?\}|.[?*]", "", branch)
    aims_at_mcp = re.search(r"mcp__|^\.[*+][a-z_(-]|__[a-z(]", branch)
    return bool(aims_at_mcp) and not re.search(r"[\s,;/]", required)


def _branches(pattern: str) -> list[str]:
    """The alternatives of `a|b` or `^(a|b)$`, each with its anchors."""
    if not re.search(r"[(\[]|\\\|", pattern):
        return pattern.split("|")
    if group := re.fullmatch(r"(\^?)\((?:\?:)?(?!\?)([^()\[\\]*)\)(\$?)", pattern):
        return [group[1] + branch + group[3] for branch in group[2].split("|")]
    return [pattern]


def _check_watched_files(node: Node) -> Iterator[Finding]:
    if re.search(r"[*^$\\(\[,]", node.text):
        problem = f"FileChanged watches files by their exact names, and `{node.text}` is a pattern."
        fix = "List the names with |, such as `.envrc|.env`, or return `watchPaths` from a hook."
        yield warning(node.where, "matcher", problem, fix)


def _check_overlap(node: Node, tool: str, matcher: str, event: str) -> Iterator[Finding]:
    if tool.startswith("mcp__"):
        overlaps = "mcp" in matcher or "__" in matcher or _matches(matcher, event, tool)
    else:
        names = ("Agent", "Task") if tool in ("Agent", "Task") else (tool,)
        overlaps = any(_matches(matcher, event, name) for name in names)
    if not overlaps:
        problem = f"The matcher `{matcher}` leaves out {tool}, so this hook never runs."
        yield error(node.where, "if", problem, "Name the same tool in the matcher and in `if`.")


def _pattern_fix(tool: str, pattern: str) -> str | None:
    if pattern in ("", "*"):
        return None
    if tool in ("Bash", "PowerShell", *_PATH_TOOLS):
        if re.fullmatch(r"""(["'`])(?:(?!\1).)*\1""", pattern):
            return "Remove the quotes: they count as part of the pattern."
        if re.search(r"^\^|\$$|\\[sbwd.]|^\w+ ?\.[*+]$|^\.\*.", pattern):
            return "A rule is no regex: its only wildcard is *."
        if re.search(r"\||&&", pattern):
            return "A rule is tested against one command or path. Give each a handler of its own."
    if tool in ("Bash", "PowerShell") and re.search(r":\*.|^command:", pattern):
        return "Write the command itself, with * as the wildcard. `:*` works only at the end."
    if tool == "WebFetch" and not pattern.startswith("domain:"):
        return "Write `WebFetch(domain:example.com)`."
    return None
