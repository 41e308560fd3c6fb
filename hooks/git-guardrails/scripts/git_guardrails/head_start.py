"""Loads the rest of the plugin in stages, while git works on what the judgement will ask."""

from __future__ import annotations

from git_guardrails.state.git import LIST_REFS, LIST_STASHES, Gits
from hookkit import places

TYPE_CHECKING = False
if TYPE_CHECKING:
    from git_guardrails.state.world import World
    from hookkit.payloads import PreToolUse
    from hookkit.replies import Reply
    from hookkit.shell import Command

_READ_FILES = ("checkout", "clean", "mv", "reset", "restore", "rm", "stash", "switch")
_READ_REFS = ("branch", "checkout", "push", "stash", "switch")


def load_and_judge(event: PreToolUse, first_risky: Command) -> Reply | None:
    gits = Gits()
    try:
        world = _open_world(event, first_risky, gits)
        from git_guardrails.verdict import judge

        return judge(event, world)
    finally:
        gits.close()


def _open_world(event: PreToolUse, command: Command, gits: Gits) -> World:
    subcommand = "".join(command.args[:1]) if command.name == "git" else ""
    folder = command.cwd if subcommand in (*_READ_FILES, *_READ_REFS) else None
    if folder:
        gits.at(folder).locate()
    from git_guardrails.settings import Settings
    from git_guardrails.state.world import World

    project = places.project(event)
    world = World(event.get("cwd") or project, Settings(project), gits)
    tree = world.tree_at(folder) if folder else None
    if tree and subcommand == "stash":
        tree.git.prefetch(*LIST_STASHES)
    if tree and subcommand in _READ_FILES:
        tree.prefetch_entries()
    if tree and subcommand in _READ_REFS:
        tree.git.prefetch(*LIST_REFS)
    return world
