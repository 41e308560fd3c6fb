"""What the host does not say: where it will compact and, on older versions, the window's size."""

from __future__ import annotations

from hookkit.host_settings import settings_in_force
from hookkit.system import getenv

SMALL, LARGE = 200_000, 1_000_000
_SMALL_MODELS = ("claude-3", "-4-2025", "-4-0", "-4-1", "-4-5")
_FAMILIES = ("claude-opus-", "claude-sonnet-", "claude-haiku-", "claude-fable-")

# Models that always have the large window are compacted within a part of it, unless the host finds
# that too tight for the conversation. Its /context command shows this; no payload does.
DEFAULT_COMPACTION_WINDOW = 400_000
SMALLEST_COMPACTION_WINDOW = 100_000
# The host keeps room for the summary, and compacts a margin before that.
SUMMARY_ROOM, MARGIN = 20_000, 13_000


def guess_window(model: str, tokens: int) -> int:
    """A doubt goes to the larger window, which raises no false alarm."""
    declared = _number(getenv("CLAUDE_CODE_MAX_CONTEXT_TOKENS"))
    if declared > tokens:
        return declared
    small = _is_set("CLAUDE_CODE_DISABLE_1M_CONTEXT") or _is_among(model, _SMALL_MODELS)
    return SMALL if small and tokens <= SMALL else max(LARGE, tokens)


def auto_compaction_at(window: int, model: str, tokens: int, project: str) -> int | None:
    """The number of tokens at which the host compacts, or None if it never does."""
    settings = settings_in_force(project)
    switches = ("DISABLE_AUTO_COMPACT", "DISABLE_COMPACT")
    if settings.get("autoCompactEnabled") is False or any(map(_is_set, switches)):
        return None
    chosen = (
        _number(getenv("CLAUDE_CODE_AUTO_COMPACT_WINDOW"))
        or _number(settings.get("autoCompactWindow"))
        or (DEFAULT_COMPACTION_WINDOW if _in_default_window(model, tokens) else window)
    )
    usable = min(window, max(chosen, SMALLEST_COMPACTION_WINDOW)) - SUMMARY_ROOM
    percent = _number(getenv("CLAUDE_AUTOCOMPACT_PCT_OVERRIDE")) or 100
    return min(usable - MARGIN, usable * percent // 100)


def may_compact_sooner(model: str, tokens: int) -> bool:
    """Whether the host has raised its default window, to a size that it does not tell."""
    return _is_always_large(model) and tokens >= DEFAULT_COMPACTION_WINDOW


def _in_default_window(model: str, tokens: int) -> bool:
    return _is_always_large(model) and tokens < DEFAULT_COMPACTION_WINDOW


def _is_always_large(model: str) -> bool:
    return _is_among(model, _FAMILIES) and not _is_among(model, (*_SMALL_MODELS, "-4-6"))


def _is_among(model: str, marks: tuple[str, ...]) -> bool:
    return any(mark in model for mark in marks)


def _is_set(switch: str) -> bool:
    return (getenv(switch) or "").lower() in ("1", "true", "yes", "on")


def _number(value: object) -> int:
    """The digits that the value starts with, which is how the host reads `500k`."""
    text = str(value).strip()
    return int(text[: len(text) - len(text.lstrip("0123456789"))] or 0)
