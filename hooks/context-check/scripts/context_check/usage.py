"""How many tokens the main conversation holds, from the end of its transcript."""

from __future__ import annotations

from hookkit import transcript

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_COUNTED = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
_MODEL_COMMAND = "<command-name>/model<"


class Usage:
    """`tokens` is 0 if unknown. `model_changed`: /model was run after they were counted."""

    tokens = 0
    model = ""
    model_changed = False


def newest_usage(path: str) -> Usage:
    usage = Usage()
    wanted = (b'"usage"', b'"compact_boundary"', _MODEL_COMMAND.encode())
    for entry in transcript.newest_first(path, *wanted):
        message = _object(entry.get("message"))
        if entry.get("isSidechain"):
            continue
        if entry.get("subtype") == "compact_boundary":
            usage.tokens = _count(_object(entry.get("compactMetadata")).get("postTokens"))
            break
        # The host's own notices, such as API errors, are assistant entries with no tokens.
        if entry.get("type") == "assistant" and (tokens := tokens_in(message.get("usage"))):
            usage.tokens, usage.model = tokens, str(message.get("model", ""))
            break
        if str(message.get("content", entry.get("content"))).startswith(_MODEL_COMMAND):
            usage.model_changed = True
    return usage


def tokens_in(usage: object) -> int:
    """The size of a request, from its reply's `usage`."""
    return sum(_count(_object(usage).get(key)) for key in _COUNTED)


def _object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _count(value: object) -> int:
    return value if isinstance(value, int) and value > 0 else 0
