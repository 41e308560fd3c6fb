"""From the monitor's start to its line about a failed job, with the real gh and a stand-in."""

import dataclasses
import os
import runpy
import subprocess
from collections.abc import Iterator

import click

from benchmarks.bench import TOOLS, Bench, Case, source_tree
from hookkit.testing import plugin_python

NOISE = "\x1b[32mPASSED\x1b[0m tests/unit/test_catalog.py::test_lookup_by_name[case-{}]\n"
# The monitor would take a moment to notice that its reader has gone, so it is ended.
FIRST_LINE = 'exec 3< <(exec "$@"); read -r line <&3; kill $!; echo "$line"'


def cases(bench: Bench) -> Iterator[Case]:
    return _failures(bench, {"a 100 kB log": 1_000, "a 5 MB log": 50_000})


def large_cases(bench: Bench) -> Iterator[Case]:
    return _failures(bench, {"a 50 MB log": 500_000})


def _failures(bench: Bench, sizes: dict[str, int]) -> Iterator[Case]:
    gh = TOOLS["gh"]
    if not gh.exists():
        click.echo("ci-watch is skipped: it needs gh. Run scripts/tools.sh.", err=True)
        return
    plugin = bench.runner.plugin
    output = (plugin / "tests/data/pytest.txt").read_text(encoding="utf-8")
    repo = bench.repository(f"shop-{max(sizes.values())}", source_tree(200))
    bench.git(
        repo, "remote add origin git@github.com:acme/shop", "fetch -q . main:remotes/origin/main"
    )
    commit = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=repo, text=True).strip()
    monitor = [
        plugin_python(),
        "-I",
        "-S",
        str(plugin / "scripts/run.py"),
        str(bench.home),
        str(repo),
    ]
    call = bench.call(["bash", "-c", FIRST_LINE, "bash", *monitor], repo)
    env = {**call.env, "GH_CONFIG_DIR": str(repo), "GH_TOKEN": "dummy", "GH_TELEMETRY": "0"}
    env["PATH"] = f"{gh.parent}{os.pathsep}{env['PATH']}"
    ours = dataclasses.replace(call, env=env)
    with runpy.run_path(str(plugin / "tests/stand_in.py"))["serve"](repo) as github:
        for name, count in sizes.items():
            run = github.finish(github.start(commit), "failure")
            github.fail_job(run, "".join(map(NOISE.format, range(count))) + output)
            line = subprocess.check_output(ours.argv, env=env, encoding="utf-8")
            if "assert 35 == 25" not in line:
                raise click.ClickException(f"ci-watch, {name}: unexpected line {line}")
            download = line.partition("Full log: ")[2].partition(" (")[0].split()
            against = {"gh's download alone": dataclasses.replace(ours, argv=download)}
            yield Case(f"start to failure line, {name}", ours, against)
