"""A plugin's options, and the variables through which Claude Code hands things to a script."""

import re
from collections.abc import Iterator

from hookshelf.findings import Finding, did_you_mean, error, notice, warning
from hookshelf.validate.documents import Node
from hookshelf.validate.folder import Folder
from hookshelf.validate.shape import near_miss
from hookshelf.validate.source import Source
from hookshelf.validate.tables import OPTION_PREFIX, PLACEHOLDERS

_SECRET_NAME = r"(?i)(^|_)(token|password|secret|api_?key)$"
_PAYLOAD_VARIABLE = r"CLAUDE_(TOOL_|FILE_PATH|HOOK_(EVENT|INPUT)|USER_PROMPT|COMMAND$|MODEL$)\w*"
_READS = r"""(?:\$\{?|environ\[["']|(?:environ\.get|getenv)\(\s*["']|env\.|env\[["'])"""


def check_options(plugin: Folder) -> Iterator[Finding]:
    seen: dict[str, str] = {}
    for key, option in plugin.options.items():
        if (twin := seen.setdefault(key.upper(), key)) != key:
            problem = f"`{key}` and `{twin}` both arrive as {OPTION_PREFIX}{key.upper()}."
            yield error(option.where, "option", problem, "Rename one.")
        plain_text = option["type"].text == "string" and "sensitive" not in option
        if plain_text and re.search(_SECRET_NAME, key):
            problem = f"`{key}` looks like a secret, but is shown and saved as plain text."
            yield warning(option.where, "option", problem, 'Add `"sensitive": true`.')
        if fault := _contradiction(option):
            problem = f"The option `{key}` contradicts itself: {fault}."
            yield error(option.where, "option", problem, "Make its fields agree.")


def _contradiction(option: Node) -> str | None:
    kind, default = option["type"].text, option["default"]
    low, high, multiple = option["min"].number, option["max"].number, option["multiple"].value
    if kind != "number" and ("min" in option or "max" in option):
        return "`min` and `max` are only for numbers"
    if multiple is True and kind in ("number", "boolean"):
        return "`multiple` is only for text"
    bounds = [bound for bound in (low, default.number, high) if bound is not None]
    if bounds != sorted(bounds):
        return "`min`, `default` and `max` are out of order"
    text_types = (str, list) if multiple else (str,)
    types = {"number": (int, float), "boolean": (bool,)}.get(kind, text_types)
    if default.value is not None and type(default.value) not in types:
        return f"its default is not a {kind}"
    return None


def check_option_references(text: Node, plugin: Folder) -> Iterator[Finding]:
    for key in re.findall(r"\$\{user_config\.([^}]*)\}", text.text):
        option = plugin.options.get(key)
        if option is None:
            problem = f"The manifest declares no option `{key}`, so this fails."
            fix = did_you_mean(key, plugin.options, "Declare it under `userConfig`.")
            yield error(text.where, "option", problem, fix)
        elif option["required"].value is not True:
            problem = f"This fails until the user sets `{key}`: a default is not filled in."
            fix = f"Make it `required`, or read {OPTION_PREFIX}{key.upper()} in the script."
            # Elsewhere the plugin may be an installed one, whose user has set the option.
            yield (error if plugin.house else notice)(text.where, "option", problem, fix)


def check_variables(source: Source, plugin: Folder) -> Iterator[Finding]:
    """The CLAUDE_* variables that a hook's script or command reads."""
    for found in variables_read(source):
        name, where = found[1], source.at(found)
        if name.startswith(OPTION_PREFIX):
            yield from _check_option_read(source, found, plugin)
        elif re.fullmatch(_PAYLOAD_VARIABLE, name):
            problem = f"Claude Code sets no `{name}`, so it is empty."
            yield warning(where, "variable", problem, "Read the JSON payload on stdin.")
        elif name not in PLACEHOLDERS and (
            re.match("CLAUDE_(PLUGIN|PROJECT)_", name) or near_miss(name, PLACEHOLDERS)
        ):
            problem = f"Claude Code sets no `{name}`, so it is empty."
            known = [*PLACEHOLDERS, *(OPTION_PREFIX + key.upper() for key in plugin.options)]
            yield warning(where, "variable", problem, did_you_mean(name, known, "Remove it."))


def variables_read(source: Source) -> Iterator[re.Match[str]]:
    """Reads of CLAUDE_* variables that the script does not set itself. Group 1 is the name."""
    if "CLAUDE_" in source.text:
        for found in source.find(rf"{_READS}(CLAUDE_\w*[^\W_])\b"):
            if not source.has(rf"""\b{found[1]}(=|["']\] *= )"""):
                yield found


def _check_option_read(source: Source, found: re.Match[str], plugin: Folder) -> Iterator[Finding]:
    options = {OPTION_PREFIX + key.upper(): option for key, option in plugin.options.items()}
    name = found[1]
    if name not in options:
        problem = f"No option in the manifest arrives as `{name}`, so users cannot set it."
        fix = did_you_mean(name, options, "Declare it under `userConfig`.")
        yield error(source.at(found), "option", problem, fix)
    elif (
        found[0].startswith("environ[")
        and options[name]["required"].value is not True
        and not source.has(rf"""KeyError|{name}["'] (not )?in """)
    ):
        problem = f"`{name}` is unset until the user sets the option, even if it has a default."
        yield error(source.at(found), "option", problem, "Use `os.environ.get`, with the default.")
