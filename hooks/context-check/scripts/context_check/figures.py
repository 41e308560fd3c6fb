"""The figures in a message or the status line, as text."""

from __future__ import annotations

from context_check.windows import auto_compaction_at, may_compact_sooner


def figures(tokens: int, window: int, model: str, project: str) -> dict[str, str]:
    compaction_at = auto_compaction_at(window, model, tokens, project)
    if compaction_at is None:
        left = "auto-compaction is off"
    elif tokens >= compaction_at:
        left = "auto-compaction is due"
    else:
        bound = "at most " if may_compact_sooner(model, tokens) else ""
        left = f"{bound}{_short(compaction_at - tokens)} left before auto-compaction"
    percent = str(100 * tokens // window)
    return {"percent": percent, "used": _short(tokens), "window": _short(window), "left": left}


def _short(tokens: int) -> str:
    if tokens >= 999_500:
        return f"{round(tokens / 1_000_000, 2):g}M"
    return f"{round(tokens / 1000)}k" if tokens >= 1000 else str(tokens)
