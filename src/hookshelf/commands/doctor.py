"""`hookshelf doctor`"""

from pathlib import Path

import click

from hookshelf.doctor.examination import examine
from hookshelf.doctor.output import print_json, print_text
from hookshelf.findings import fails


@click.command("doctor")
@click.argument("project", default=".", type=click.Path(True, file_okay=False, path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print everything as one JSON object.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
def command(project: Path, as_json: bool, strict: bool) -> None:
    """See whether your hooks are working.

    PROJECT is the folder in which you start Claude Code; the default is this one. Nothing is
    changed, and no hook but hookshelf's own is run. Exits with 1 if there is an error.
    """
    found = examine(project)
    (print_json if as_json else print_text)(found)
    raise SystemExit(int(fails(found.findings, strict=strict)))
