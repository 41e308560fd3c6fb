"""Notices when a formatter that reported success has changed more than the layout."""

from __future__ import annotations

_MARKUP = (".html", ".yaml", ".yml")


def is_damaged(path: str, text: str, formatted: str | None) -> bool:
    """Output can be cut short, and Biome 1 swaps some symbols in it, even inside a string."""
    if not formatted or not formatted.strip():
        return False
    if path.endswith(_MARKUP) and _broken_tags(formatted) > _broken_tags(text):
        return True
    lost = set(text) - set(formatted)
    if any(not char.isascii() and not char.isspace() for char in lost):
        return True
    return len("".join(formatted.split())) < len("".join(text.split())) // 2 - 10


def _broken_tags(text: str) -> int:
    """prettier reads a template's `{{ a }}` as nested YAML maps, and wraps `{% a %}` as prose."""
    wrapped = sum(line.count("{%") != line.count("%}") for line in text.split("\n"))
    return text.count("{ {") + wrapped
