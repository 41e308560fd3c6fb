import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.bench import Bench, Case, source_tree
from hookkit.testing import payload, plugin_python

INSTRUCTIONS = "".join(f"- Part {n} is in `src/m0/f{n}.py`: `make part{n}`.\n" for n in range(100))


def cases(bench: Bench) -> Iterator[Case]:
    repo = _repository(bench, 200)
    yield _stop(bench, repo, "nothing new, 1 MB", 1, "")
    yield _stop(bench, repo, "a turn without a lesson", 1, _turn("Add a page", "npm test"))
    yield _stop(bench, repo, "a turn with a search", 1, _turn("Add a page", "grep -rn Cart src"))
    yield _stop(bench, repo, "a turn with a lesson", 1, _turn("no, use pnpm", "pnpm test"))
    yield _audit(bench, repo, "audit, 200 files")


def large_cases(bench: Bench) -> Iterator[Case]:
    repo = _repository(bench, 20_000)
    yield _stop(bench, repo, "nothing new, 100 MB", 100, "")
    yield _stop(bench, repo, "10 MB at once", 0, _history(10))
    yield _audit(bench, repo, "audit, 20,000 files")


def _stop(bench: Bench, repo: Path, name: str, megabytes_read: int, new: str) -> Case:
    """Each call starts from the state that the older part of the transcript left."""
    transcript = bench.home / f"{name}.jsonl"
    transcript.write_text(_history(megabytes_read))
    event = payload("Stop", repo, transcript_path=str(transcript))
    data, kept = bench.home / f"{name} data", bench.home / f"{name} kept"
    kept.mkdir()
    for _ in range(1 + megabytes_read // 20):
        bench.runner.send(event, env={"CLAUDE_PLUGIN_DATA": str(kept)})
    with transcript.open("a") as file:
        file.write(new)

    def restore() -> None:
        (repo / ".claude/claude-md-inbox.md").unlink(missing_ok=True)
        shutil.rmtree(data, ignore_errors=True)
        shutil.copytree(kept, data)

    return bench.hook(name, event, env={"CLAUDE_PLUGIN_DATA": str(data)}, before=restore)


def _audit(bench: Bench, repo: Path, name: str) -> Case:
    launcher = str(bench.runner.plugin / "scripts/run.py")
    return Case(name, bench.call([plugin_python(), "-I", "-S", launcher, "audit"], repo))


def _repository(bench: Bench, files: int) -> Path:
    makefile = "".join(f"part{n}:\n" for n in range(100))
    content = {**source_tree(files), "CLAUDE.md": INSTRUCTIONS, "Makefile": makefile}
    return bench.repository(f"repo-{files}", content)


def _history(megabytes: int) -> str:
    turn = _turn("Now the next page, please.", "npm run build")
    return turn * (megabytes * 1_000_000 // len(turn))


def _turn(prompt: str, command: str) -> str:
    call = {"type": "tool_use", "id": "t", "name": "Bash", "input": {"command": command}}
    result = {"type": "tool_result", "tool_use_id": "t", "content": "a line of output\n" * 300}
    messages: list[tuple[str, Any]] = [("user", prompt), ("assistant", [call]), ("user", [result])]
    return "".join(
        json.dumps({"type": role, "message": {"role": role, "content": content}}) + "\n"
        for role, content in messages
    )
