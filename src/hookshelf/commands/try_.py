"""`hookshelf try`."""

from pathlib import Path

import click

from hookshelf.host import bash, edit, read, throwaway_host, write
from hookshelf.host.arguments import claude_option, find_plugin
from hookshelf.trial.run import Trial


def _split_options(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    for pair in pairs:
        if "=" not in pair:
            raise click.BadParameter(f"{pair!r} is not KEY=VALUE.")
    return dict(pair.split("=", 1) for pair in pairs)


@click.command()
@click.argument("plugin")
@click.option("--bash", "shell", metavar="COMMAND", help="A shell command. It is judged, not run.")
@click.option("--run", is_flag=True, help="Run COMMAND too, in Claude Code's sandbox.")
@click.option("--edit", "edited", nargs=3, metavar="FILE OLD NEW", help="An edit of a file.")
@click.option("--write", "written", nargs=2, metavar="FILE TEXT", help="A write of a whole file.")
@click.option("--read", "opened", metavar="FILE", help="A read of a file.")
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
    shell: str | None,
    run: bool,
    edited: tuple[str, str, str] | None,
    written: tuple[str, str] | None,
    opened: str | None,
    prompt: str | None,
    config: dict[str, str],
    claude: Path | None,
) -> None:
    """See what Claude would be told, in a scratch copy of this project.

    PLUGIN is a name or a folder. Its hooks run in the real Claude Code, with a scripted model.
    Your own files are never changed. Exits with 1 if a hook fails.
    """
    given = [bash(shell)] if shell else []
    given += [edit(*edited)] if edited else []
    given += [write(*written)] if written else []
    given += [read(opened)] if opened else []
    if len(given) > 1 or not (given or prompt):
        raise click.UsageError("Give one of --bash, --edit, --write and --read, or a --prompt.")
    if run and not shell:
        raise click.UsageError("--run goes with --bash.")
    found, source = find_plugin(plugin)
    click.echo(f"Trying {found.name} in a scratch copy of this project.\n")
    with throwaway_host(claude) as host:
        trial = Trial(host, Path.cwd())
        host.install(source, {key: trial.copy.redirect(value) for key, value in config.items()})
        trial.attempt(prompt, given[0] if given else None, run_shell=run)
