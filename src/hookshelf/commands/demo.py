"""`hookshelf demo`."""

from pathlib import Path

import click

from hookshelf.demo.play import play
from hookshelf.demo.scenes import DEMO_FILE, load_scenes, missing_programs, plugins_with_scenes
from hookshelf.errors import HookshelfError
from hookshelf.host.arguments import claude_option, find_plugin
from hookshelf.host.binary import find_claude


@click.command()
@click.argument("plugins", nargs=-1, metavar="[PLUGIN]...")
@claude_option
def command(plugins: tuple[str, ...], claude: Path | None) -> None:
    """Watch the plugins at work in the real Claude Code.

    A scripted model stands in for Claude, so this needs no account and no network.
    PLUGIN is a name or a folder; without one, every plugin plays its scenes.
    """
    chosen = [*map(find_plugin, plugins)] or [(each, each.name) for each in plugins_with_scenes()]
    scenes = [(scene, plugin, source) for plugin, source in chosen for scene in load_scenes(plugin)]
    if not scenes:
        raise HookshelfError(f"No plugin has a {DEMO_FILE}.")
    binary = find_claude(claude)
    click.echo("This is the real Claude Code. Only the model is scripted, and it runs on loopback.")
    failed, skipped = [], []
    for scene, plugin, source in scenes:
        title = f"{plugin.name}: {scene['title']}"
        if missing := missing_programs(scene):
            skipped.append(f"Skipped, as it needs {' and '.join(missing)} on PATH: {title}")
        elif not play(scene, plugin, source, binary):
            failed.append(title)
    played = len(scenes) - len(skipped)
    click.echo(f"\nScenes that went as told: {played - len(failed)} of {played}.")
    for line in skipped:
        click.echo(line)
    if failed:
        raise HookshelfError("These scenes failed:\n" + "\n".join(failed))
