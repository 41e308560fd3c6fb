"""The command line arguments that `demo` and `try` share."""

from pathlib import Path

import click

from hookshelf.marketplace import MANIFEST, Marketplace, Plugin, bundled_root, surrounding_root

claude_option = click.option(
    "--claude",
    type=click.Path(path_type=Path),
    help="The Claude Code binary to run, instead of the bundled one.",
)


def find_plugin(argument: str) -> tuple[Plugin, str | Path]:
    """Return the plugin that a name or a folder stands for, and what to install it by."""
    folder = Path(argument)
    if folder.name != argument or (folder / MANIFEST).is_file():
        return Plugin(folder.resolve()), folder
    name = argument.partition("@")[0]
    own = surrounding_root()
    if own and own != bundled_root():
        for plugin in Marketplace(own).plugins():
            if plugin.folder.name == name:
                return plugin, plugin.folder
    return Marketplace(bundled_root()).plugin(name), name
