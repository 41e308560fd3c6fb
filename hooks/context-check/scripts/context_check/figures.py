"""The figures in a message or the status line, as text."""

from __future__ import annotations


def figures(tokens: int, window: int, compaction_at: int | None) -> dict[str, str]:
    if compaction_at is None:
        left = "auto-compaction is off"
    elif tokens >= compaction_at:
        left = "auto-compaction is due"
    else:
        left = f"{_short(compaction_at - tokens)} left before auto-compaction"
    percent = str(100 * tokens // window)
    return {"percent": percent, "used": _short(tokens), "window": _short(window), "left": left}


def _short(tokens: int) -> str:
    if tokens >= 999_500:
        return f"{round(tokens / 1_000_000, 2):g}M"
    return f"{round(tokens / 1000)}k" if tokens >= 1000 else str(tokens)
