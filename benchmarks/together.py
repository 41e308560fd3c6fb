"""What all plugins together cost in the real Claude Code, beside no plugin and empty hooks."""

import statistics
import sys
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
        "eight empty hooks": _eight_empty_hooks,
        "all plugins": install_everything,
    }
    click.echo(f"\n| Seconds | {' | '.join(setups)} |\n|---|{'--:|' * len(setups)}")
    for title, script in (("ordinary work", turns), (f"{BASH_CALLS} Bash calls", _bash_calls)):
        runs = [[_seconds(setup, script) for setup in setups.values()] for _ in range(rounds)]
        cells = (f"{statistics.median(times):.2f}" for times in zip(*runs, strict=True))
        click.echo(f"| {title} | {' | '.join(cells)} |")


def _bash_calls() -> list[tuple[str, list[Step]]]:
    return [("Look around.", [bash(f"git log -{n + 1} --stat") for n in range(BASH_CALLS)])]


def _eight_empty_hooks(host: Host) -> None:
    # The host runs identical handlers once, so each gets an argument of its own.
    script = str(host.write(host.root / "empty.py", ""))
    hooks = [
        {"type": "command", "command": sys.executable, "args": ["-I", "-S", script, str(n)]}
        for n in range(8)
    ]
    events = {"PreToolUse": hooks[:4], "PostToolUse": hooks[4:]}
    host.user_settings(hooks={event: [{"hooks": some}] for event, some in events.items()})


def _seconds(setup: Callable[[Host], object], script: Script) -> float:
    with throwaway_host() as host:
        make_project(host)
        setup(host)
        with host.session() as session:
            session.prompt("Hello", bash("true"))
            return sum(session.prompt(prompt, *steps).seconds for prompt, steps in script())
