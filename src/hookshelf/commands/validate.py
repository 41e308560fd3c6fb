"""`hookshelf validate`"""

from pathlib import Path

import click

from hookshelf.errors import HookshelfError
from hookshelf.findings import Finding, fails
from hookshelf.marketplace import CATALOG, MANIFEST, working_root
from hookshelf.reporting import format_option, report
from hookshelf.validate import check_marketplace, check_plugin, check_settings

# A plugin needs no manifest if it has one of these.
_PLUGIN_SIGNS = (
    ".claude-plugin",
    "hooks/hooks.json",
    "monitors/monitors.json",
    ".mcp.json",
    "skills",
    "commands",
    "agents",
    "SKILL.md",
)


@click.command("validate")
@click.argument("path", required=False, type=click.Path(exists=True, path_type=Path))
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@format_option
def command(path: Path | None, strict: bool, output_format: str) -> None:
    """Find what would break once a plugin is installed.

    PATH is a marketplace, a plugin or a settings.json. The default is the marketplace that you
    are in. None of its code is run.
    """
    target = path.resolve() if path else working_root()
    findings = _check(target)
    root = Path.cwd() if path else target
    report(findings, output_format, root=root, check="validate", success="no problems found")
    raise SystemExit(int(fails(findings, strict=strict)))


def _check(path: Path) -> list[Finding]:
    if path.as_posix().endswith((CATALOG, MANIFEST, "hooks/hooks.json", "monitors/monitors.json")):
        folder = path.parents[1]
        return check_marketplace(folder) if path == folder / CATALOG else check_plugin(folder)
    if path.is_file():
        return check_settings(path, path.parents[1] if _is_in_project(path) else None)
    if (path / CATALOG).exists():
        return check_marketplace(path)
    if any((path / sign).exists() for sign in _PLUGIN_SIGNS):
        return check_plugin(path)
    raise HookshelfError(f"{path} has neither {CATALOG} nor {MANIFEST}. Name the folder that has.")


def _is_in_project(settings: Path) -> bool:
    return settings.parent.name == ".claude" and settings.parents[1] != Path.home().resolve()
