"""Interleaved timing, so that a change in the machine's load hits every contender alike."""

import random
import statistics
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Call:
    """One process to time. `before` runs ahead of each call, off the clock."""

    argv: Sequence[str]
    cwd: Path
    env: Mapping[str, str]
    stdin: bytes = b""
    before: Callable[[], object] | None = None

    def seconds(self) -> float:
        if self.before:
            self.before()
        start = time.perf_counter()
        subprocess.run(self.argv, cwd=self.cwd, env=self.env, input=self.stdin, capture_output=True)
        return time.perf_counter() - start


def medians(calls: Mapping[str, Call], rounds: int, budget: float) -> dict[str, float]:
    """Each call's median time, over `rounds` or as many as fit in `budget` seconds (at least 3)."""
    warm_up = sum(call.seconds() for call in calls.values())
    times: dict[str, list[float]] = {name: [] for name in calls}
    order = random.Random(0)
    for _ in range(max(3, min(rounds, int(budget / warm_up)))):
        for name in order.sample(list(calls), len(calls)):
            times[name].append(calls[name].seconds())
    return {name: statistics.median(seconds) for name, seconds in times.items()}
