import json
from collections.abc import Iterator
from dataclasses import replace

from benchmarks.bench import Bench, Case
from hookkit.testing import payload

WINDOW = {"context_window_size": 1_000_000}


def cases(bench: Bench) -> Iterator[Case]:
    yield _tool_call(bench, 1)
    bench.runner.send(payload("SessionStart", bench.home))
    repo = bench.repository("repo", {"a": ""})
    context = {**WINDOW, "current_usage": {"input_tokens": 300_000}}
    status = {"model": {"display_name": "Opus"}, "cwd": str(repo), "context_window": context}
    launcher = bench.runner.data / "statusline.py"
    call = bench.call([bench.runner.python, "-I", "-S", str(launcher)], repo)
    yield Case("the status line", replace(call, stdin=json.dumps(status).encode()))


def large_cases(bench: Bench) -> Iterator[Case]:
    yield _tool_call(bench, 100)


def _tool_call(bench: Bench, megabytes: int) -> Case:
    turn = [
        {"type": "assistant", "message": {"usage": {"input_tokens": 300_000}}},
        {"type": "user", "message": {"content": "a line of output\n" * 550}},
    ]
    transcript = bench.home / f"{megabytes}.jsonl"
    transcript.write_text("".join(json.dumps(entry) + "\n" for entry in turn) * 100 * megabytes)
    event = payload(
        "PostToolUse", bench.home, transcript_path=str(transcript), context_window=WINDOW
    )
    return bench.hook(f"a tool call, {megabytes} MB of transcript", event)
