"""The monitor's entry point."""

from ci_watch.watch import CiWatch
from hookkit.monitor import run_monitor


def main() -> None:
    run_monitor(CiWatch)
