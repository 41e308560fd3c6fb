"""`hookshelf review-flags`"""

from pathlib import Path

import click

from hookshelf.errors import HookshelfError
from hookshelf.findings import Location, warning
from hookshelf.flags.check import review_flags
from hookshelf.marketplace import working_root
from hookshelf.pull_request.changes import DEFAULT_BASE, open_pull_request
from hookshelf.reporting import format_option, report


@click.command("review-flags")
@click.argument("base", default=DEFAULT_BASE)
@format_option
def command(base: str, output_format: str) -> None:
    """Point a reviewer at the risky lines of a pull request.

    It covers the commits since this branch left BASE (default: origin/main). It only advises,
    and always exits with 0.
    """
    try:
        request = open_pull_request(working_root(), base)
        findings = [*review_flags(request), *request.left_out()]
    except HookshelfError as error:
        findings = [warning(Location(Path(".")), "not-run", "Nothing was checked.", error.message)]
    report(
        findings, output_format, root=Path.cwd(), check="review-flags", success="nothing flagged"
    )
