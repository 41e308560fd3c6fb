from collections.abc import Iterator

from benchmarks.bench import Bench, Case
from hookkit.testing import payload

BELL_EACH_TIME = {
    "CLAUDE_PLUGIN_OPTION_OUTPUT": "terminal",
    "CLAUDE_PLUGIN_OPTION_COOLDOWN_SECONDS": "0",
}


def cases(bench: Bench) -> Iterator[Case]:
    yield bench.hook("the end of a turn", payload("Stop", bench.home))
    request = payload("PermissionRequest", bench.home)
    yield bench.hook("a permission request", request, speaks=True, env=BELL_EACH_TIME)
