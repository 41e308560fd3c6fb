"""Reads one log to its end: `log_readers.py plain|PLUGIN_FOLDER|PEER.py LOG PATTERN...`.

A monitor never ends and sleeps between polls, so it is timed through its loop. A peer is a script
that takes the same arguments and config, and waits in `time.sleep`. The last line printed is the
CPU time and the peak memory.
"""

from __future__ import annotations

import contextlib
import json
import os
import re
import sys
import tempfile
import time


def line_by_line(log: str, patterns: list[str]) -> None:
    compiled = [re.compile(pattern, re.IGNORECASE) for pattern in patterns]
    matches = 0
    with open(log, encoding="utf-8", errors="replace") as lines:
        for line in lines:
            for pattern in compiled:
                if pattern.search(line):
                    matches += 1
                    break
    print(matches)


def with_log_watch(plugin: str, log: str, folder: str) -> None:
    sys.path[:0] = [f"{plugin}/scripts", f"{plugin}/vendor"]
    from hookkit.monitor import Loop
    from log_watch.main import LogWatch

    now = 0.0
    loop = Loop(LogWatch(folder, folder), lambda: now)
    list(loop.step())
    os.symlink(log, f"{folder}/app.log")
    while now < 70:
        now += loop.pause
        for line in loop.step():
            print(line)


def with_peer(script: str, log: str, folder: str) -> None:
    """The burst arrives during its first sleep, and its second one ends it."""
    import runpy

    def sleep(_seconds: float, /) -> None:
        if os.path.islink(watched):
            raise SystemExit
        os.remove(watched)
        os.symlink(log, watched)

    watched = f"{folder}/app.log"
    open(watched, "wb").close()
    time.sleep, sys.argv = sleep, [script, folder, folder]  # type: ignore[assignment]
    with contextlib.suppress(SystemExit):
        runpy.run_path(script, run_name="__main__")


if __name__ == "__main__":
    reader, log, *patterns = sys.argv[1:]
    if reader == "plain":
        line_by_line(log, patterns)
    else:
        with tempfile.TemporaryDirectory() as folder:
            with open(f"{folder}/log-watch.json", "w", encoding="utf-8") as config:
                json.dump({"watch": [{"file": "app.log", "match": patterns}]}, config)
            watch = with_peer if reader.endswith(".py") else with_log_watch
            watch(reader, os.path.abspath(log), folder)
    # `ru_maxrss` would count the memory of the process that started this one.
    with open("/proc/self/status", encoding="utf-8") as status:
        peak = int(re.findall(r"VmHWM:\s*(\d+)", status.read())[0]) / 1024
    print(f"{time.process_time():.2f} s of CPU, {peak:.0f} MB")
