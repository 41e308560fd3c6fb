"""Commands inside commands: git aliases and the scripts that they name."""

from __future__ import annotations

from git_guardrails.call import Call, Refused
from git_guardrails.steps import output_reader, perform, perform_git
from hookkit.shell import commands
from hookkit.shell.model import Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from git_guardrails.state.world import World

_MAX_ALIAS_DEPTH = 15


def run_alias(call: Call) -> bool | None:
    expansion = call.config.get(f"alias.{call.name.lower()}")
    if not expansion:
        return None
    if call.depth > _MAX_ALIAS_DEPTH:
        raise Refused  # As git does with aliases that loop.
    if expansion.startswith("!"):
        script = f'{expansion[1:]} "$@"' if call.args else expansion[1:]
        env: dict[str, str] = {**call.command.env, "GIT_PREFIX": call.prefix and call.prefix + "/"}
        for number, (key, value) in enumerate(call.overrides):
            env[f"GIT_CONFIG_KEY_{number}"], env[f"GIT_CONFIG_VALUE_{number}"] = key, value
        folder = call.tree.top or call.cwd
        return run_script(call.world, script, folder, call.depth, args=call.args, env=env)
    options = call.words[: len(call.words) - len(call.args) - 1]
    words = [*options, *map(Word, _split(expansion)), *call.args]
    return perform_git(Call(call.world, call.command, words), call.depth + 1)


def _split(expansion: str) -> list[str]:
    if set(expansion).isdisjoint("'\"\\"):
        return expansion.split()
    import shlex

    try:
        return shlex.split(expansion)
    except ValueError:
        raise Refused from None


def run_script(
    world: World,
    text: str,
    cwd: str | None,
    depth: int,
    *,
    args: Sequence[str] = (),
    env: Mapping[str, str],
) -> bool | None:
    """Whether its last command succeeds."""
    status = None
    for command in commands(text, cwd, output_of=output_reader(world), args=args, env=env):
        command.succeeds = perform(world, command, depth + 1)
        status = command.succeeds if command.certain else None
    return status
