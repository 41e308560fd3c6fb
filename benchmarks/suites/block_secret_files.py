from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.bench import Bench, Case, source_tree
from hookkit.testing import payload, tool_call

VALUE = "made-up-{}-7c41e6d0a85f"
LOG = "".join(
    f"src/m{n}/case_{n * 7919}.py::test_reads_settings PASSED [{n}%]\n" for n in range(180)
)
COMMIT = "git add -A && git commit -m 'Fix the parser'"


def cases(bench: Bench) -> Iterator[Case]:
    project = _project(bench, 200)
    yield from _ordinary(bench, project, "")
    for name, command, refused in [
        ("`git log -5 --stat`", "git log -5 --stat", False),
        ("a loop", 'for f in src/m0/f1*.py; do wc -l "$f"; done', False),
        ("a pipeline after `cd`", "cd src && grep -rn VALUE m0 | sort | head -5", False),
        ("`git add -A` and a commit", COMMIT, False),
        ("`source .env && npm test`", "source .env && npm test", False),
        ("a refusal", "cat .env", True),
    ]:
        yield bench.hook(name, tool_call("Bash", project, command=command), speaks=refused)
    yield bench.hook("checking 1 KB of output", _after(project, LOG[:1000]))
    leaked = f"{LOG}.env:KEY_0={VALUE.format('0-0')}\n"
    yield bench.hook("masking 10 KB", _after(project, leaked), speaks=True)
    yield bench.hook("a batch with a failed call", _batch(project, f"Exit code 1\n{LOG}"))
    yield bench.hook("a prompt", payload("UserPromptSubmit", project))


def large_cases(bench: Bench) -> Iterator[Case]:
    project = _project(bench, 100_000)
    yield from _ordinary(bench, project, ", 100,000 files")
    yield bench.hook("session start, 100,000 files", payload("SessionStart", project))
    for size in (1, 10):
        output = "".join(f"{n} {LOG}" for n in range(100 * size)).replace("\n", " \n")
        yield bench.hook(f"checking {size} MB of output", _after(project, output))


def _ordinary(bench: Bench, project: Path, where: str) -> Iterator[Case]:
    source = str(project / "src/m0/f0.py")
    yield bench.hook(f"before Read{where}", tool_call("Read", project, file_path=source))
    yield bench.hook(f"before `npm test`{where}", tool_call("Bash", project, command="npm test"))
    yield bench.hook(f"checking 10 KB of output{where}", _after(project, LOG))
    yield bench.hook(f"a batch{where}", _batch(project, LOG))


def _after(project: Path, output: str) -> Any:
    response = {"stdout": output, "stderr": "", "interrupted": False}
    return payload("PostToolUse", project, tool_input={"command": "pytest"}, tool_response=response)


def _batch(project: Path, output: str) -> Any:
    call = {"tool_name": "Bash", "tool_input": {"command": "pytest"}, "tool_response": output}
    return payload("PostToolBatch", project, tool_calls=[call])


def _project(bench: Bench, files: int) -> Path:
    """Four environment files of five secrets and five settings each, and a user's AWS key."""
    manifests = {".gitignore": ".env*\n", "package.json": '{"name": "shop"}\n'}
    project = bench.repository(f"repo-{files}", {**source_tree(files), **manifests})
    for number, name in enumerate([".env", ".env.local", "src/m0/.env", "src/m1/.env"]):
        lines = [f"KEY_{n}={VALUE.format(f'{number}-{n}')}\nPORT_{n}=300{n}\n" for n in range(5)]
        (project / name).write_text("".join(lines))
    (bench.home / ".aws").mkdir(exist_ok=True)
    profile = f"[default]\naws_secret_access_key = {VALUE.format('aws')}\n"
    (bench.home / ".aws/credentials").write_text(profile)
    bench.runner.send(payload("SessionStart", project))
    return project
