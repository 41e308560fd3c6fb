"""A command line taken apart: the job that it does, and how that job is launched."""

from __future__ import annotations

from claude_md_maintainer.tables import word_set
from hookkit import shell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.shell import Command

_DIALECTS = {"Bash": "bash", "PowerShell": "powershell"}
_SETUP = word_set("cd pushd source . export unset nvm conda pyenv rbenv eval Set-Location")
_CHANGING = word_set("sed perl patch tee cp mv rm mkdir touch chmod ln")
_EVERYDAY = _CHANGING | word_set(
    "ls cat head tail less wc sort uniq cut tr awk grep egrep rg find fd tree stat file echo "
    "printf pwd which type command whereis test [ [[ true false : sleep date env git gh diff du "
    "df ps kill pkill lsof curl wget jq tar zip unzip xargs set exit popd printenv man"
)
INSTALLING = {"install", "i", "add", "ci", "sync", "get", "require"}
_NOISE = word_set(
    "-v -vv -vvv --verbose -q --quiet -s --silent -x --bail --no-color --color --debug -- --tb "
    "--reporter --no-header --nocapture --stacktrace --info --trace-warnings"
)
_NOISY_VARIABLES = ("DEBUG", "TRACE", "VERBOSE", "LOG", "COLOR")


class Invocation:
    """`words` is the line's last real command, without options that only change its output.

    setup: the folder changes, activations and variables before it.
    parts: every word of these, and of the real commands before it.
    """

    def __init__(self, commands: list[Command]) -> None:
        jobs = [c for c in commands if c.words and c.name not in _EVERYDAY and c.name not in _SETUP]
        before = commands[: commands.index(jobs[-1])] if jobs else []
        self.words = _quiet(jobs[-1]) if jobs else []
        earlier = [_quiet(job) for job in jobs[:-1]]
        self.setup = {" ".join(c.words) for c in before if c.name in _SETUP}
        if jobs:
            variables = jobs[-1].env.items()
            self.setup.update(f"{name}={value}" for name, value in variables if _matters(name))
        self.parts = set(self.words).union(*earlier, *map(str.split, self.setup))
        self.is_one_off = bool(jobs) and _is_one_off(jobs[-1])
        self.hides_failure = bool(jobs) and any(
            c.name in ("true", ":", "echo") and not c.certain and not c.needs(jobs[-1])
            for c in commands[len(before) + 1 :]
        )
        self.changes_things = any(map(_changes_things, commands))
        self.installs_first = any(INSTALLING.intersection(words[1:3]) for words in earlier)


def invocation(tool: str, text: str) -> Invocation:
    return Invocation(commands_in(tool, text))


def commands_in(tool: str, text: str) -> list[Command]:
    """With no folder given, globs keep their spelling and the disk is left alone."""
    found = []
    try:
        for command in shell.commands(text, None, dialect=_DIALECTS[tool]):
            if command.name == "cd":
                command.succeeds = True  # The folder may be gone by now.
            found.append(command)
    except shell.TooComplex:
        return []
    return found


def _quiet(command: Command) -> list[str]:
    return [str(word) for word in command.words if word.partition("=")[0] not in _NOISE]


def _matters(variable: str) -> bool:
    return not any(part.endswith(_NOISY_VARIABLES) for part in variable.split("_"))


def _is_one_off(command: Command) -> bool:
    is_inline = any(
        word.rstrip("0123456789.").rpartition("/")[2] in ("python", "node", "ruby", "php")
        and flag in ("-c", "-e", "-r", "-p")
        for word, flag in zip(command.words, command.args)
    )
    in_scratch = any(word.startswith("/tmp/") and "." in word[-5:] for word in command.words[:2])
    return is_inline or in_scratch or command.stdin is not None


def _changes_things(command: Command) -> bool:
    if command.name in ("sed", "perl"):
        return any(word.startswith(("-i", "-pi", "--in-place")) for word in command.args)
    if command.name == "git":
        return not {"stash", "checkout", "restore", "apply", "pull"}.isdisjoint(command.args[:1])
    writes = any(
        r.writes and not r.target.startswith(("/dev/", "/tmp/")) for r in command.redirects
    )
    return writes or (command.name in _CHANGING and not command.feeders)
