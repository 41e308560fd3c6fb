"""Reads one log to its end: `log_readers.py plain|PLUGIN_FOLDER LOG PATTERN...`.

A monitor never ends and sleeps between polls, so it is timed through its loop. The last line
printed is the CPU time and the peak memory.
"""

from __future__ import annotations

import json
import os
import re
import resource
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


def with_log_watch(plugin: str, log: str, patterns: list[str]) -> None:
    sys.path[:0] = [f"{plugin}/scripts", f"{plugin}/vendor"]
    from hookkit.monitor import Loop
    from log_watch.main import LogWatch

    with tempfile.TemporaryDirectory() as folder:
        with open(f"{folder}/log-watch.json", "w", encoding="utf-8") as config:
            json.dump({"watch": [{"file": "app.log", "match": patterns}]}, config)
        now = 0.0
        loop = Loop(LogWatch(folder, folder), lambda: now)
        list(loop.step())
        os.symlink(os.path.abspath(log), f"{folder}/app.log")
        while now < 70:
            now += loop.pause
            for line in loop.step():
                print(line)


if __name__ == "__main__":
    reader, log, *patterns = sys.argv[1:]
    if reader == "plain":
        line_by_line(log, patterns)
    else:
        with_log_watch(reader, log, patterns)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{time.process_time():.2f} s of CPU, {peak:.0f} MB")
