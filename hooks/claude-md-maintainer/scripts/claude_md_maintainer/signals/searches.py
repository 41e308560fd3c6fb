"""What a shell command looks for in the project's files."""

from __future__ import annotations

from claude_md_maintainer.signals.invocation import commands_in
from hookkit.shell.arguments import split_arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.shell import Command, Word

_VALUED = (
    "-e --regexp -f --file -m --max-count -A -B -C --after-context --before-context --context"
    " --include --exclude --exclude-dir"
)
_VALUED_IN_RG = (
    f"{_VALUED} -g --glob --iglob -t --type -T --type-not -r --replace -d --max-depth -M"
)
_NAME_TESTS = ("-name", "-iname", "-path", "-ipath", "-regex")


def patterns_in(tool: str, text: str) -> list[str]:
    """Each pattern once. A filter on another command's output is no search."""
    found = [pattern for command in commands_in(tool, text) for pattern in _patterns(command)]
    return [str(pattern) for pattern in dict.fromkeys(found) if _is_specific(pattern)]


def _patterns(command: Command) -> list[Word]:
    args = command.args
    if command.name == "find":
        return [
            value
            for before, test, value, after in zip(command.words, args, args[1:], [*args[2:], ""])
            if test in _NAME_TESTS and before not in ("!", "-not") and after != "-prune"
        ]
    if command.name == "git" and args[:1] == ["grep"]:
        args = args[1:]
    elif command.name not in ("grep", "egrep", "fgrep", "rg"):
        return []
    given = split_arguments(args, valued=_VALUED_IN_RG if command.name == "rg" else _VALUED)
    named = given.values("-e", "--regexp")
    places = given.operands if named else given.operands[1:]
    is_filter = command.feeders and not places and "xargs" not in command.wrappers
    reads_logs = places and all(p.endswith((".log", ".out", ".output")) for p in places)
    if is_filter or reads_logs or given.has("--files", "-v", "-f"):
        return []
    return named or given.operands[:1]


def _is_specific(pattern: str) -> bool:
    """`*.py` lists a kind of file, and says nothing of what was hard to find."""
    return not pattern.startswith("$") and sum(map(str.isalnum, pattern.partition("*.")[0])) > 1
