"""`hookshelf list`"""

import click

from hookshelf.marketplace import KINDS, Marketplace, Plugin, bundled_root


@click.command("list")
def command() -> None:
    """Show the plugins, and the lines that install them."""
    shelf = Marketplace(bundled_root())
    click.echo(
        f"In Claude Code, add the marketplace once:\n\n  /plugin marketplace add {shelf.root}"
    )
    for kind in KINDS:
        click.secho(f"\n{kind.title()}", bold=True)
        for plugin in (plugin for plugin in shelf.plugins() if plugin.kind == kind):
            _describe(plugin, f"{plugin.name}@{shelf.name}")
    click.echo("\nThen run /reload-plugins, and /hooks to see them.")


def _describe(plugin: Plugin, plugin_id: str) -> None:
    summary = f"{plugin.name}: {plugin.manifest['description']}"
    click.echo("\n" + click.wrap_text(summary, initial_indent="  ", subsequent_indent="  "))
    click.echo(f"    /plugin install {plugin_id}")
    if plugin.manifest.get("defaultEnabled") is False:
        click.echo(f"    /plugin enable {plugin_id}")
