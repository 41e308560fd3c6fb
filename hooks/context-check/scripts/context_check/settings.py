"""The user's options."""

from __future__ import annotations

from context_check import NAME
from hookkit.options import load_options

DEFAULT_PERCENTS = {"warn": 50, "remind": 60, "hold": 80}
NEVER = float("inf")


class Settings:
    def __init__(self) -> None:
        options = load_options(NAME)
        self.thresholds = {
            alert: options.number(f"{alert}_percent", default, 0, 100) or NEVER
            for alert, default in DEFAULT_PERCENTS.items()
        }
        self.window = int(options.number("window_tokens", 0, 0, 100_000_000))
        self.problems = options.problems()

    @property
    def bar_limits(self) -> tuple[float, float]:
        """Where the bar turns to a warning and to critical, also if that alert is off."""
        warning, critical = (
            DEFAULT_PERCENTS[alert] if self.thresholds[alert] == NEVER else self.thresholds[alert]
            for alert in ("warn", "hold")
        )
        return warning, critical
