"""What the transcript tells about the conversation as it stands."""

from __future__ import annotations

from hookkit import fastjson, transcript

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator

    from hookkit.payloads import Payload
    from hookkit.secrets.formats import Span

_MAX_LOOKUPS = 20
_MAX_ENTRIES = 2000


def unsent(event: Payload, text: str, spans: list[Span], own_words: str = "") -> list[str]:
    """The names of those secrets in the text that are news to the model."""
    path, found, done = str(event.get("transcript_path")), {}, 0
    for start, end, name in sorted(spans, key=lambda span: (span[0], -span[1])):
        if start >= done and text[start:end] not in found:
            found[text[start:end]] = name
        done = max(done, end)
    names = [
        name
        for count, (value, name) in enumerate(found.items())
        if count >= _MAX_LOOKUPS or not (value in own_words or _was_sent(path, value))
    ]
    return list(dict.fromkeys(names))


def _was_sent(path: str, value: str) -> bool:
    """Whether the model has had this text already, or wrote it. Failed calls may be unsent."""
    from hookkit.secrets.values import is_weak

    if is_weak(value):
        return False
    escaped = fastjson.dumps(value)[1:-1]
    for entry in transcript.newest_first(path, escaped.encode()):
        if entry.get("type") in ("user", "assistant"):
            message = fastjson.dumps(entry.get("message"))
            if escaped in message and '"is_error":true' not in message:
                return True
    return False


def since_last_answer(path: str) -> Iterator[tuple[dict[str, Any], bool]]:
    """Entries, newest first, each with whether it is still part of the conversation.

    A rewind removes nothing from the file: the next entry just names an earlier parent. A rewind
    to the very start has no such parent, and leaves only an explicit `last-prompt` entry.
    """
    wanted: object = ""
    is_rewound = False
    entries = transcript.newest_first(path, b'"parentUuid"', b'"last-prompt"')
    for entry, _ in zip(entries, range(_MAX_ENTRIES)):
        if entry.get("type") == "last-prompt":
            is_rewound = is_rewound or entry.get("explicit") is True
            continue
        is_live = wanted in ("", entry.get("uuid"))
        # The rewind may have gone back only as far as this message.
        is_rewound = is_rewound and entry.get("type") != "user"
        yield entry, is_live and not is_rewound
        if is_live and entry.get("type") == "assistant":
            return
        if is_live:
            wanted = entry.get("parentUuid")
