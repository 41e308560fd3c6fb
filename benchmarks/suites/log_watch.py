import random
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from benchmarks.bench import Bench, Case
from hookkit.testing import plugin_python

READERS = str(Path(__file__).parents[1] / "log_readers.py")
PATTERNS = [r"\bERROR\b", "CRITICAL", "Fatal error", "Uncaught", r"timed? ?out after \d+"]
WORDS = "order user cart invoice session payment search render export worker queue cache".split()  # noqa: SIM905

FRAMES = "".join(f'  File "/app/{word}.py", line 12, in run\n    step()\n' for word in WORDS)
TRACE = f"Traceback (most recent call last):\n{FRAMES}KeyError: 'price'\n"


def cases(bench: Bench) -> Iterator[Case]:
    yield _burst(bench, "a 20 MB burst, 1 line in 1,000 an error", requests(20, 1000))


def large_cases(bench: Bench) -> Iterator[Case]:
    yield _burst(bench, "a 200 MB burst, 1 line in 1,000 an error", requests(200, 1000))
    yield _burst(bench, "a 200 MB burst, 1 line in 100 an error", requests(200, 100))
    yield _burst(
        bench, "200 MB of JSON, 1 line in 1,000 an error", map(as_json, requests(160, 1000))
    )
    yield _burst(bench, "200 MB, 1 line in 1,000 a traceback", map(with_trace, requests(200, 1000)))
    yield _burst(bench, "a 100 MB line", ["x" * 1_000_000] * 100 + [" ERROR at last\n"])
    yield _burst(bench, "a million distinct errors", distinct_errors(1_000_000))


def requests(megabytes: int, one_error_in: int) -> Iterator[str]:
    rng = random.Random(0)
    size = 0
    while size < megabytes * 1_000_000:
        part, thing = rng.choices(WORDS, k=2)
        message = (
            f"ERROR app.{part}: cannot load {thing} {rng.randrange(10**6)}"
            if rng.randrange(one_error_in) == 0
            else f"INFO app.{part}: GET /api/{thing}/{rng.randrange(10**6)} returned 200"
        )
        time = f"2026-03-14 10:{size // 10**7:02}:{size // 10**5 % 60:02},{size % 1000:03}"
        line = f"{time} {message} in {rng.randrange(900)} ms request={rng.getrandbits(64):016x}\n"
        size += len(line)
        yield line


def as_json(line: str) -> str:
    day, time, level, message = line.rstrip().split(" ", 3)
    return f'{{"time":"{day}T{time}","level":"{level}","msg":"{message}"}}\n'


def with_trace(line: str) -> str:
    return line + TRACE if " ERROR " in line else line


def distinct_errors(count: int) -> Iterator[str]:
    letters = str.maketrans("0123456789", "ghjklmnpqr")
    return (f"ERROR no such customer: {str(n).translate(letters)}\n" for n in range(count))


def _burst(bench: Bench, name: str, lines: Iterable[str]) -> Case:
    log = bench.home / f"{name}.log"
    with log.open("w", encoding="utf-8") as file:
        file.writelines(lines)
    readers = {"ours": str(bench.runner.plugin), "a per-line regex loop": "plain"}
    readers |= {peer: command[-1] for peer, command in bench.peers.items()}
    calls = {
        who: bench.call([plugin_python(), "-IS", READERS, reader, str(log), *PATTERNS], bench.home)
        for who, reader in readers.items()
    }
    ours = calls.pop("ours")
    *told, usage = subprocess.check_output(ours.argv, env=ours.env, encoding="utf-8").splitlines()
    if "ERROR" not in "".join(told):
        raise click.ClickException(f"log-watch, {name}: no error was told")
    return Case(f"{name} ({usage})", ours, calls)
