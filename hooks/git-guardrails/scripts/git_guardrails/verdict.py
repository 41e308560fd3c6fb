"""Plays a command line on the model, and turns the first loss into a reply."""

from __future__ import annotations

from git_guardrails.audit import audit, forgive
from git_guardrails.call import LOCATION_VARIABLES, has_input
from git_guardrails.losses import quote
from git_guardrails.screen import could_destroy
from git_guardrails.state.git import GitFailed
from git_guardrails.steps import output_reader, perform
from hookkit.replies import ask, combine, deny, tell_user
from hookkit.shell import commands_of
from hookkit.text import one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from git_guardrails.losses import Loss
    from git_guardrails.state.world import World
    from hookkit.payloads import PreToolUse
    from hookkit.replies import Reply
    from hookkit.shell import Command

_MAX_LOSSES_NAMED = 8
_MAX_REPLAYS = 5
_LOOK_BACK = 30


def judge(event: PreToolUse, world: World) -> Reply | None:
    try:
        reply = _play(event, world)
    except GitFailed as error:
        cause = one_line(str(error), 300)
        reply = ask(f"git-guardrails cannot tell what this would lose, because git says: {cause}")
    return combine(
        reply, *(tell_user(f"git-guardrails: {line}") for line in world.settings.problems)
    )


def _play(event: PreToolUse, world: World) -> Reply | None:
    question = None
    earlier: list[Command] = []
    replays = 0
    for command in commands_of(event, output_of=output_reader(world)):
        is_risky = could_destroy(command, event)
        losses = _step(world, command, is_risky)
        doubt = world.doubt or min((loss.doubt for loss in losses), default="")
        if losses and not doubt:
            return deny(_explain(event, command, losses, ""))
        may_replay = is_risky and not (losses or question) and replays < _MAX_REPLAYS
        if may_replay and not all(_is_sure(world, s, command) for s in earlier[-_LOOK_BACK:]):
            replays += 1
            losses = _replay(world, earlier, command)
            doubt = "an earlier step that saves the work may fail, or not run"
        if losses and not question:
            question = ask(_explain(event, command, losses, doubt))
        earlier.append(command)
    return question


def _step(world: World, command: Command, is_risky: bool) -> list[Loss]:
    world.doubt = ""
    command.succeeds = perform(world, command)
    if not is_risky:
        forgive(world)
    return audit(world, command) if is_risky or world.dropped else []


def _is_sure(world: World, step: Command, command: Command) -> bool:
    """Whether the command can count on what an earlier step did."""
    if step in world.fallible:
        return command.needs(step)
    return step.name != "git" or step.certain or command.follows(step)


def _replay(world: World, earlier: list[Command], command: Command) -> list[Loss]:
    """What the command loses if only the steps that it can count on have run."""
    other = world.afresh()
    for step in earlier:
        if _is_sure(world, step, command):
            if perform(other, step) is False and command.needs(step):
                return []
            forgive(other)
    other.dropped = []
    perform(other, command)
    return audit(other, command)


def _explain(event: PreToolUse, command: Command, losses: list[Loss], doubt: str) -> str:
    step = quote(command.words)
    effects = [loss.what for loss in losses[:_MAX_LOSSES_NAMED]]
    if len(losses) > len(effects):
        effects.append(f"do {len(losses) - len(effects)} more such things")
    verb = "may" if doubt else "would"
    lines = [f"git-guardrails: `{one_line(step, 200)}` {verb} {', and '.join(effects)}."]
    if doubt:
        lines.append(f"It cannot be sure, because {one_line(doubt, 200)}.")
    other = next((loss for loss in losses if loss.instead), None)
    saves = list(dict.fromkeys(loss.save for loss in losses))
    if other:
        advice, way_out = other.advice, other.instead
    elif has_input(command):  # The step's words alone would not do what it does.
        advice, way_out = (
            "Save that first, by running this before it in the same call",
            " && ".join(saves),
        )
    else:
        advice = "Save that first, by running this in its place"
        way_out = " && ".join([*saves, step])
    return "\n".join([*lines, f"{advice}: `{_in_context(event, command, way_out)}`"])


def _in_context(event: PreToolUse, command: Command, line: str) -> str:
    """The command line, with the folder and the variables that the stopped step had."""
    names = [name for name in LOCATION_VARIABLES if name in command.env]
    setup = [f"export {name}={quote([command.env[name]])}" for name in names]
    if command.cwd and command.cwd != event.get("cwd"):
        setup.insert(0, quote(["cd", command.cwd]))
    return f"({' && '.join([*setup, line])})" if setup else line
