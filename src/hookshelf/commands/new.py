"""`hookshelf new`"""

import click

from hookshelf.marketplace import Marketplace, working_root
from hookshelf.new.create import create
from hookshelf.new.draft import Draft, from_template, pytest_command
from hookshelf.new.events import TEMPLATE_EVENT, fit_to_event
from hookshelf.new.names import check_name, package_name
from hookshelf.sync.readmes import manual_install

_description_option = click.option(
    "--description", metavar="TEXT", default="", help="One sentence for the catalog."
)


@click.group("new")
def command() -> None:
    """Start a working plugin, with its test and README, and list it in the catalog."""


@command.command()
@click.argument("name")
@click.option("--event", metavar="EVENT", default=TEMPLATE_EVENT, show_default=True)
@_description_option
def hook(name: str, event: str, description: str) -> None:
    """Start hooks/NAME."""
    marketplace = Marketplace(working_root())
    check_name(name, marketplace)
    draft = from_template("hooks", name, marketplace)
    fit_to_event(draft, event)
    _finish(draft, description, marketplace)


@command.command()
@click.argument("name")
@_description_option
def monitor(name: str, description: str) -> None:
    """Start monitors/NAME."""
    marketplace = Marketplace(working_root())
    check_name(name, marketplace)
    draft = from_template("monitors", name, marketplace)
    draft.manifest["description"] = "Tells Claude when the project's status file changes."
    _finish(draft, description, marketplace)


def _finish(draft: Draft, description: str, marketplace: Marketplace) -> None:
    if sentence := " ".join(description.split()):
        draft.manifest["description"] = sentence
    plugin = create(draft, marketplace)
    folder = f"{plugin.kind}/{plugin.name}"
    by_hand = "add this to settings.json" if plugin.kind == "hooks" else "run this"
    click.echo(
        f"Wrote {folder} and listed it in the catalog.\n\n"
        f"Edit:     {folder}/scripts/{package_name(plugin.name)}/main.py\n"
        f"Test:     {pytest_command(marketplace)} {folder}\n"
        f"Install:  /plugin marketplace add {marketplace.root}\n"
        f"          /plugin install {plugin.name}@{marketplace.name}\n\n"
        f"For a manual install, {by_hand}:\n{manual_install(plugin, plugin.folder.as_posix())}"
    )
