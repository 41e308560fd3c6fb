import json
from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench import TOOLS, Bench, Case, source_tree
from benchmarks.timing import Call
from hookkit.testing import payload

MANIFEST = {"scripts": {"format": "prettier --write ."}}
TIDY, UNTIDY = "export const v{0} = f({0});\n", "export const v{0}=f( {0} )\n"
# prettier adds brackets to this line, and only a second run shows that they can stand alone.
ARROW = "export const v{0}=x=>x\n"


def cases(bench: Bench) -> Iterator[Case]:
    repo = _project(bench, "web", 200)
    trust = _trust(repo)
    for command in ("npm test", "npm test 2>&1"):
        event = payload("PostToolUse", repo, tool_input={"command": command})
        yield bench.hook(f"`{command}`", event, env=trust)
    yield bench.hook("Stop, with nothing waiting", payload("Stop", repo), env=trust)
    yield _edit(bench, "an edit to Markdown", repo / "src/a.md", TIDY, 100, speaks=False)
    yield _edit(bench, "an edit with no tool for it", repo / "src/a.py", TIDY, 100, speaks=False)
    yield from _own_share(bench)
    if TOOLS["prettier"].exists():
        yield _with_prettier(bench, "prettier, a formatted file", repo, TIDY, 100)
        yield _with_prettier(bench, "prettier, a never-formatted file", repo, UNTIDY, 100)
        yield _with_prettier(bench, "prettier, the same with empty lines", repo, UNTIDY + "\n", 100)
        yield _with_prettier(
            bench, "prettier, an edit that needs a proof", repo, UNTIDY, 100, ARROW
        )


def large_cases(bench: Bench) -> Iterator[Case]:
    repo = _project(bench, "large", 20_000)
    yield _with_prettier(bench, "prettier, 10,000 formatted lines", repo, TIDY, 10_000)
    yield _with_prettier(bench, "prettier, 10,000 never-formatted lines", repo, UNTIDY, 10_000)
    yield _with_prettier(bench, "prettier, among 20,000 files", repo, TIDY, 100)


def _project(bench: Bench, name: str, files: int, prettier: Path = TOOLS["prettier"]) -> Path:
    config = {"package.json": json.dumps(MANIFEST), ".gitignore": "node_modules\n"}
    repo = bench.repository(name, {**source_tree(files), **config})
    (repo / "node_modules/.bin").mkdir(parents=True)
    (repo / "node_modules/.bin/prettier").symlink_to(prettier)
    return repo


def _trust(repo: Path) -> dict[str, str]:
    return {"CLAUDE_PLUGIN_OPTION_TRUSTED_ROOTS": str(repo)}


def _own_share(bench: Bench) -> Iterator[Case]:
    """All of our work around a formatter that takes next to no time."""
    instant = bench.home / "instant"
    instant.write_text("#!/bin/sh\nexec sed 's/=f( \\(.*\\) )/ = f(\\1);/'\n")
    instant.chmod(0o755)
    repo = _project(bench, "instant-web", 200, instant)
    yield _edit(bench, "an edit, with `sed` as the formatter", repo / "src/a.js", TIDY, 100)
    keys = TIDY.replace("v{0}", "key{0}")
    yield _edit(bench, "the same, near a name such as `key`", repo / "src/b.js", keys, 100)


def _with_prettier(
    bench: Bench, name: str, repo: Path, line: str, count: int, added: str = UNTIDY
) -> Case:
    file = repo / f"src/f{len(name)}.js"
    case = _edit(bench, name, file, line, count, added)
    argv = [str(TOOLS["prettier"]), "--write", str(file)]
    direct = Call(argv, repo, case.ours.env, b"", case.ours.before)
    return Case(name, case.ours, {"prettier --write": direct, **case.against})


def _edit(
    bench: Bench,
    name: str,
    file: Path,
    line: str,
    count: int,
    added: str = UNTIDY,
    speaks: bool = True,
) -> Case:
    """Claude adds one untidy line to a file of `count` lines."""
    repo = file.parents[1]
    before = "".join(map(line.format, range(count)))
    event = payload(
        "PostToolUse",
        repo,
        tool_name="Edit",
        tool_input={"file_path": str(file)},
        tool_response={"originalFile": before},
    )
    after = before + added.format(count)
    return bench.hook(
        name, event, speaks=speaks, env=_trust(repo), before=lambda: file.write_text(after)
    )
