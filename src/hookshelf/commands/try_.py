"""`hookshelf try`."""

from collections.abc import Callable
from itertools import starmap
from pathlib import Path

import click
from click.decorators import FC

from hookshelf.host import bash, edit, read, throwaway_host, write
from hookshelf.host.arguments import claude_option, find_plugin
from hookshelf.trial.run import Trial


def _split_options(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    for pair in pairs:
        if "=" not in pair:
            raise click.BadParameter(f"{pair!r} is not KEY=VALUE.")
    return dict(pair.split("=", 1) for pair in pairs)


def _call_option(flag: str, name: str, words: str, about: str) -> Callable[[FC], FC]:
    """`multiple`, because click would otherwise drop all but the last of them in silence."""
    count = len(words.split())
    return click.option(flag, name, multiple=True, nargs=count, metavar=words, help=about)


@click.command()
@click.argument("plugin")
@_call_option("--bash", "shell", "COMMAND", "A shell command. It is judged, not run.")
@click.option("--run", is_flag=True, help="Run COMMAND too, in Claude Code's sandbox.")
@_call_option("--edit", "edited", "FILE OLD NEW", "An edit of a file.")
@_call_option("--write", "written", "FILE TEXT", "A write of a whole file.")
@_call_option("--read", "opened", "FILE", "A read of a file.")
@click.option("--prompt", metavar="TEXT", help="A prompt, alone or before the call.")
@click.option(
    "--config",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_split_options,
    help="Set one of the plugin's options.",
)
@claude_option
def command(
    plugin: str,
    shell: tuple[str, ...],
    run: bool,
    edited: tuple[tuple[str, str, str], ...],
    written: tuple[tuple[str, str], ...],
    opened: tuple[str, ...],
    prompt: str | None,
    config: dict[str, str],
    claude: Path | None,
) -> None:
    """See what Claude would be told, in a scratch copy of this project.

    PLUGIN is a name or a folder. Its hooks run in the real Claude Code, with a scripted model.
    Your own files are never changed. Exits with 1 if a hook fails.
    """
    given = [
        *map(bash, shell),
        *starmap(edit, edited),
        *starmap(write, written),
        *map(read, opened),
    ]
    if len(given) > 1 or not (given or prompt):
        raise click.UsageError("Give one of --bash, --edit, --write and --read, or a --prompt.")
    if run and not shell:
        raise click.UsageError("--run goes with --bash.")
    found, source = find_plugin(plugin)
    if found.kind == "monitors" and not (found.folder / "hooks").is_dir():
        raise click.UsageError(f"{found.name} is a monitor, and sees no call. `demo` shows it.")
    click.echo(f"Trying {found.name} in a scratch copy of this project, with an empty home.\n")
    with throwaway_host(claude) as host:
        trial = Trial(host, Path.cwd())
        host.install(source, {key: trial.copy.redirect(value) for key, value in config.items()})
        trial.attempt(prompt, given[0] if given else None, run_shell=run)
