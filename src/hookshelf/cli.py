"""The `hookshelf` command."""

import atexit
import gc
import importlib
import pkgutil
from typing import Any

import click

from hookshelf import commands


class _LazyGroup(click.Group):
    """Imports only the subcommand that is run, so that none pays for another's libraries."""

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        # The tool makes many objects and little garbage. Looking for it every few hundred objects,
        # and again at exit, is over a tenth of a short command's time.
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
        return super().__call__(*args, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_modules())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _modules():
            return None
        module = importlib.import_module(f"{commands.__name__}.{_modules()[cmd_name]}")
        command: click.Command = module.command
        return command


def _modules() -> dict[str, str]:
    """Module names by command name: `pr-policy` is pr_policy.py, and `try` is try_.py."""
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    return {name.rstrip("_").replace("_", "-"): name for name in names}


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="hookshelf")
def main() -> None:
    """Try, check and write Claude Code hooks and monitors."""
