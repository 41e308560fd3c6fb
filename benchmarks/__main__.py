"""The benchmark's command line."""

import dataclasses
import importlib
import itertools
import pkgutil
import shlex
import tempfile
from pathlib import Path

import click

from benchmarks import suites
from benchmarks.bench import Bench, Case
from benchmarks.timing import medians
from benchmarks.together import report_together

SUITES = [module.name.replace("_", "-") for module in pkgutil.iter_modules(suites.__path__)]
SECONDS_A_CASE = 15


@click.command()
@click.argument("names", metavar="[SUITE]...", nargs=-1, type=click.Choice(SUITES))
@click.option("--peer", "peers", multiple=True, metavar="NAME=COMMAND", help="Time this hook too.")
@click.option("--rounds", default=100, type=click.IntRange(3), show_default=True)
@click.option("--large", is_flag=True, help="Add the large inputs, which take minutes to build.")
@click.option("--together", is_flag=True, help="Instead, time all plugins in the real Claude Code.")
def main(
    names: tuple[str, ...], peers: tuple[str, ...], rounds: int, large: bool, together: bool
) -> None:
    """Time each hook as a whole process, and print Markdown tables."""
    if together:
        report_together(min(rounds, 5))
        return
    commands = {name: shlex.split(line) for name, _, line in (p.partition("=") for p in peers)}
    if not all(commands.values()):
        raise click.BadParameter("write it as NAME=COMMAND.", param_hint="--peer")
    for name in names or SUITES:
        suite = importlib.import_module(f"{suites.__name__}.{name.replace('-', '_')}")
        click.echo(f"\n| {name} | ms | ÷ empty | Against (its ms; ours ÷ it) |\n|---|--:|--:|---|")
        with tempfile.TemporaryDirectory(prefix="hookshelf-bench-") as home:
            bench = Bench(name, Path(home).resolve(), commands)
            more = suite.large_cases(bench) if large and hasattr(suite, "large_cases") else ()
            for case in itertools.chain(suite.cases(bench), more):
                click.echo(_row(case, bench, rounds))


def _row(case: Case, bench: Bench, rounds: int) -> str:
    # A call that follows other work starts faster, so the empty one gets the same preparation.
    empty = dataclasses.replace(bench.empty_interpreter(), before=case.ours.before)
    calls = {"ours": case.ours, "empty": empty, **case.against}
    times = medians(calls, rounds, SECONDS_A_CASE)
    ours = times["ours"]
    against = ", ".join(f"{n} ({times[n] * 1000:.1f}; {ours / times[n]:.2f})" for n in case.against)
    return f"| {case.name} | {ours * 1000:.1f} | {ours / times['empty']:.2f} | {against} |"


if __name__ == "__main__":
    main(prog_name="scripts/benchmark.sh")
