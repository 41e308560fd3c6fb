"""Whether the programs that any hook names are installed. validate looks for those with a path."""

import os
import re
import shutil
from collections.abc import Iterator

from hookshelf.doctor.hooks import Hook
from hookshelf.doctor.ours import Own
from hookshelf.doctor.settings import Settings
from hookshelf.findings import Finding, error

_BUILTIN = re.compile(
    r"alias|cd|command|echo|eval|exec|exit|export|false|getopts|hash|kill|local|printf|pwd|read"
    r"|readonly|return|set|shift|source|test|times|trap|true|type|ulimit|umask|unset|wait"
)
# What may stand before a program of the first pipeline. Later ones may follow a test or a new PATH.
_LEAD = r"\s*(cd [^;&|]+(&&|;)\s*)?([^;&\n]+\|\s*(xargs )?)?((?!PATH)\w+=\S* |exec )*"


def check_commands(hooks: list[Hook], ours: list[Own], settings: Settings) -> Iterator[Finding]:
    own_path = settings.last("env", "PATH")
    path = own_path.text if own_path else os.environ.get("PATH", os.defpath)
    # On doctor's own PATH, our plugins' python3 has one finding for all of them.
    covered = set() if own_path else {id(hook) for own in ours for hook in own.hooks}
    for hook in (hook for hook in hooks if hook.runs and id(hook) not in covered):
        shipped = [str(hook.install.folder.root / "bin")] if hook.install else []
        for program in _sure_to_start(hook):
            if not shutil.which(program, path=os.pathsep.join([path, *shipped])):
                searched = "the PATH of the `env` setting" if own_path else "PATH"
                problem = f"There is no `{program}` on {searched}, so this hook fails every time."
                yield error(hook.node.where, "program", problem, "Install it, or remove the hook.")


def _sure_to_start(hook: Hook) -> Iterator[str]:
    has_fallback = len(hook.launches) > 1 and "||" in hook.action
    for name in () if has_fallback else (launch.words[0] for launch in hook.launches):
        is_program = re.fullmatch(r"\w[\w.+-]*", name) and not _BUILTIN.fullmatch(name)
        if is_program and re.match(rf"{_LEAD}{re.escape(name)}(?![^\s;&|])", hook.action):
            yield name
