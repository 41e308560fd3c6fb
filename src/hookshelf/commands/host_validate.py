"""`hookshelf host-validate`"""

import sys
from pathlib import Path

import click

from hookshelf.findings import fails
from hookshelf.host.arguments import claude_option
from hookshelf.host.home import throwaway_host
from hookshelf.host.validation import validate_in_host
from hookshelf.marketplace import Marketplace, working_root
from hookshelf.reporting import format_option, report


@click.command("host-validate")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@format_option
@claude_option
def command(strict: bool, output_format: str, claude: Path | None) -> None:
    """Run Claude Code's own validator on the catalog and on each plugin and template.

    It runs in a throwaway home, and needs no account and no network.
    """
    marketplace = Marketplace(working_root().resolve())
    plugins = [*marketplace.plugins(), *marketplace.templates()]
    with throwaway_host(claude) as host:
        findings = [
            finding
            for folder in (marketplace.root, *(plugin.folder for plugin in plugins))
            for finding in validate_in_host(host, folder)
        ]
    success = f"Claude Code accepts the catalog and {len(plugins)} plugins and templates"
    report(findings, output_format, root=marketplace.root, check="host-validate", success=success)
    sys.exit(fails(findings, strict=strict))
