"""`hookshelf pr-policy`"""

import sys

import click

from hookshelf.findings import fails
from hookshelf.marketplace import working_root
from hookshelf.policy.check import check_policy
from hookshelf.pull_request.changes import DEFAULT_BASE, open_pull_request
from hookshelf.reporting import format_option, report


@click.command("pr-policy")
@click.argument("base", default=DEFAULT_BASE)
@format_option
def command(base: str, output_format: str) -> None:
    """Check the shape of a pull request.

    It covers the commits since this branch left BASE (default: origin/main): one plugin at a
    time, listed and tested if it is new, with a higher version if what it runs has changed.
    """
    root = working_root()
    request = open_pull_request(root, base)
    findings = [*check_policy(request), *request.left_out()]
    success = "no problems" if request.changed else f"no changes since {base}"
    report(findings, output_format, root=root, check="pr-policy", success=success)
    sys.exit(fails(findings))
