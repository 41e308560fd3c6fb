"""The generated parts of READMEs: the tables of plugins, and each manual-install block."""

import json
import re
from itertools import takewhile
from typing import Any

from hookshelf.marketplace import KINDS, Marketplace, Plugin, read_json

TABLE = r"(?:^\|.*\n?)+"
_CODE_BLOCK = r"^```(?:json|sh)\n(?:.*\n)*?```\n?"


def with_tables(readme: str, marketplace: Marketplace) -> str:
    """The README with the table under `## Hooks`, and that under `## Monitors`, rewritten."""
    for kind in KINDS:
        plugins = [plugin for plugin in marketplace.plugins() if plugin.kind == kind]
        readme = replace_in_section(readme, kind.title(), TABLE, _table(kind, plugins))
    return readme


def with_row(readme: str, plugin: Plugin) -> str:
    """The README with one plugin added to its table. A table of another shape is left alone."""
    head = _table(plugin.kind, [])
    row = table_line(_row(plugin)) + "\n"
    above, found, below = (readme.removesuffix("\n") + "\n").partition(head)
    if not found:
        return readme
    earlier = takewhile(lambda line: _linked_name(line) < plugin.name, _leading_rows(below))
    start = sum(map(len, earlier))
    return above + head + below[:start] + row + below[start:]


def with_manual_install(readme: str, plugin: Plugin) -> str:
    """The README with the first code block under `## Manual install` rewritten."""
    language = "json" if plugin.kind == "hooks" else "sh"
    block = f"```{language}\n{manual_install(plugin)}\n```\n"
    return replace_in_section(readme, "Manual install", _CODE_BLOCK, block)


def manual_install(plugin: Plugin, root: str | None = None) -> str:
    """A hook's entry for settings.json, or the command that runs a monitor, kept in `root`."""
    config = read_json(plugin.config_file)
    root = root or f"/path/to/{plugin.name}"
    if plugin.kind == "hooks":
        escaped = json.dumps(root, ensure_ascii=False)[1:-1]
        return settings_text(config["hooks"]).replace("${CLAUDE_PLUGIN_ROOT}", escaped)
    return (
        "\n".join(monitor["command"] for monitor in config)
        .replace("${CLAUDE_PLUGIN_ROOT}", root)
        .replace(
            "${CLAUDE_PLUGIN_DATA}",
            f"${{CLAUDE_CONFIG_DIR:-$HOME/.claude}}/hookshelf/{plugin.name}",
        )
        .replace("${CLAUDE_PROJECT_DIR}", "$PWD")
    )


def settings_text(hooks: dict[str, Any]) -> str:
    return _with_short_lists(json.dumps({"hooks": hooks}, indent=2, ensure_ascii=False))


def replace_in_section(markdown: str, heading: str, pattern: str, replacement: str) -> str:
    """Replace the first match of `pattern` between a `##` heading and the next."""
    section = re.search(rf"^## {heading}\n(?:(?!## ).*\n?)*", markdown, re.MULTILINE)
    if section is None:
        return markdown
    body = re.sub(pattern, lambda _: replacement, section[0], count=1, flags=re.MULTILINE)
    return markdown[: section.start()] + body + markdown[section.end() :]


def _table(kind: str, plugins: list[Plugin]) -> str:
    header = ["Plugin", "What it does", *(["Events"] if kind == "hooks" else [])]
    lines = [
        table_line(header),
        "|---" * len(header) + "|",
        *(table_line(_row(p)) for p in plugins),
    ]
    return "\n".join(lines) + "\n"


def _leading_rows(markdown: str) -> list[str]:
    table = re.match(TABLE, markdown, re.MULTILINE)
    return table[0].splitlines(keepends=True) if table else []


def _linked_name(row: str) -> str:
    return row.partition("[")[2].partition("]")[0]


def _row(plugin: Plugin) -> list[str]:
    link = f"[{plugin.name}]({plugin.kind}/{plugin.folder.name})"
    cells = [link, plugin.manifest.get("description", "")]
    if plugin.kind == "hooks":
        cells.append(", ".join(f"`{event}`" for event in read_json(plugin.config_file)["hooks"]))
    return cells


def table_line(cells: list[str]) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def _with_short_lists(text: str) -> str:
    """Indented JSON with each list of strings on one line."""
    return re.sub(
        r'\[\n(?: *".*\n)+ *\]',
        lambda found: json.dumps(json.loads(found[0]), ensure_ascii=False),
        text,
    )
