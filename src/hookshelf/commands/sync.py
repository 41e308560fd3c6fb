"""`hookshelf sync`"""

import click

from hookshelf.errors import HookshelfError
from hookshelf.marketplace import Marketplace, working_root
from hookshelf.sync import apply


@click.command("sync")
@click.argument("names", metavar="[PLUGIN]...", nargs=-1)
@click.option("--check", is_flag=True, help="Change nothing, and fail if a file is stale.")
def command(names: tuple[str, ...], check: bool) -> None:
    """Rewrite the generated files.

    These are each plugin's launcher, copy of hookkit and manual-install block and, unless
    plugins are named, the catalog's entries, the README's tables and the table of events.
    The templates are called my-new-hook and my-new-monitor.
    """
    marketplace = Marketplace(working_root())
    templates = {template.name: template for template in marketplace.templates()}
    plugins = [templates.get(name) or marketplace.plugin(name) for name in names]
    changes = {} if names else apply.marketplace_changes(marketplace)
    for plugin in plugins or marketplace.plugins() + marketplace.templates():
        changes |= apply.plugin_changes(plugin)
    for path, content in changes.items():
        action = "stale" if check else "deleted" if content is None else "wrote"
        click.echo(f"{action} {path.relative_to(marketplace.root).as_posix()}")
    if check and changes:
        raise HookshelfError("Generated files are stale. Run `hookshelf sync`.")
    apply.write(changes)
