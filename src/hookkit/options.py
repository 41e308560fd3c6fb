"""The user's options for a plugin: the manifest's `userConfig`."""

from __future__ import annotations

from hookkit import places
from hookkit.config import Config
from hookkit.system import getenv

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Mapping


def load_options(plugin: str, *, outside_hook: bool = False) -> Options:
    """Options from the host's variables, or else from options.json in the plugin's data folder.

    The host does not pass a default, so each getter needs the manifest's default again.
    A command that the user runs gets no variables: `outside_hook` reads what the host has saved.
    """
    options = Options.load(f"{places.plugin_data(plugin)}/options.json")
    if outside_hook:
        from hookkit.host_settings import saved_options

        options._saved = saved_options(plugin)
        options._values.update(options._saved)
    return options


class Options(Config):
    _saved: Mapping[str, Any] = {}

    def host_text(self, key: str) -> str | None:
        """The option as the host has it, if that is text. A list is then not yet split."""
        given = _from_host(key) or self._saved.get(key)
        return given if isinstance(given, str) else None

    def _value(self, key: str, kind: type) -> Any:
        text = _from_host(key)
        if not text:
            saved = super()._value(key, kind)
            # The host saves a list that was given with --config as one text.
            if kind is not list or not isinstance(saved, str):
                return saved
            text = saved
        if kind is bool:
            return {"true": True, "false": False}.get(text.lower(), text)
        if kind is list:
            return [item.strip() for item in text.split(",") if item.strip()]
        try:
            return kind(text)
        except ValueError:
            return text

    def __contains__(self, key: str) -> bool:
        return bool(_from_host(key)) or super().__contains__(key)

    def _at(self, key: str, problem: str) -> str:
        if _from_host(key):
            return f"the plugin's options (/plugin): {problem}."
        return super()._at(key, problem)


def _from_host(key: str) -> str:
    return (getenv(f"CLAUDE_PLUGIN_OPTION_{key.upper()}") or "").strip()
