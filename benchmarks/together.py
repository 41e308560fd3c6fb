"""What all plugins together cost in the real Claude Code, beside no plugin and empty hooks."""

import itertools
import statistics
from collections.abc import Callable, Iterable

import click

from benchmarks.ordinary_work import install_everything, make_project, turns
from hookshelf.host import Host, bash, throwaway_host
from hookshelf.host.script import Step

Script = Callable[[], Iterable[tuple[str, list[Step]]]]
BASH_CALLS = 100


def report_together(rounds: int) -> None:
    setups: dict[str, Callable[[Host], object]] = {
        "no plugin": lambda host: None,
        "8 empty hooks, 2 events": _empty_hooks(PreToolUse=4, PostToolUse=4),
        "8 empty hooks, our 3 events": _empty_hooks(PreToolUse=3, PostToolUse=4, PostToolBatch=1),
        "all plugins": install_everything,
    }
    click.echo(f"\n| Seconds | {' | '.join(setups)} |\n|---|{'--:|' * len(setups)}")
    for title, script in (("ordinary work", turns), (f"{BASH_CALLS} Bash calls", _bash_calls)):
        runs = [[_seconds(setup, script) for setup in setups.values()] for _ in range(rounds)]
        cells = (f"{statistics.median(times):.2f}" for times in zip(*runs, strict=True))
        click.echo(f"| {title} | {' | '.join(cells)} |")


def _bash_calls() -> list[tuple[str, list[Step]]]:
    return [("Look around.", [bash(f"git log -{n + 1} --stat") for n in range(BASH_CALLS)])]


def _empty_hooks(**counts: int) -> Callable[[Host], object]:
    def register(host: Host) -> None:
        script = str(host.write(host.root / "empty.py", ""))
        # The host runs identical handlers once, so each gets an argument of its own.
        handlers = (
            {"type": "command", "command": "python3", "args": ["-I", "-S", script, str(n)]}
            for n in itertools.count()
        )
        host.user_settings(
            hooks={e: [{"hooks": [*itertools.islice(handlers, n)]}] for e, n in counts.items()}
        )

    return register


def _seconds(setup: Callable[[Host], object], script: Script) -> float:
    with throwaway_host() as host:
        make_project(host)
        setup(host)
        with host.session() as session:
            session.prompt("Hello", bash("true"))
            return sum(session.prompt(prompt, *steps).seconds for prompt, steps in script())
