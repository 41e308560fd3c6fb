import json
from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench import Bench, Case
from hookkit.testing import payload, tool_call

COMMIT = "git add -A && git commit -m \"$(cat <<'EOF'\nFix the parser\n\nIt's faster.\nEOF\n)\""
SOURCE = "export const total = (prices) => prices.reduce((a, b) => a + b, 0);\n"
KINDS = [
    "event: bash\naction: block\npattern: terraform\\s+destroy{n}|pulumi\\s+down{n}",
    "event: bash\npattern: (^|[;&|]\\s*)deploy{n}\\s+--prod\\b",
    "event: file\npattern: console\\.(log|debug){n}\\(",
    "event: file\nconditions:\n  - field: file_path\n    operator: regex_match\n"
    "    pattern: \\.tsx?$\n  - field: new_text\n    operator: regex_match\n"
    "    pattern: legacyApi{n}\\s*\\(",
    "event: prompt\npattern: (cut|tag)\\s+release{n}",
]
RUN_RULE = "event: bash\nconditions:\n  - field: run\n    pattern: ^rm -rf"
STOP_RULE = (
    "event: stop\naction: block\nconditions:\n  - field: transcript\n"
    "    operator: not_contains\n    pattern: npm test|cargo test"
)


def cases(bench: Bench) -> Iterator[Case]:
    yield bench.hook("no rules", tool_call("Bash", _project(bench, "none", 0), command="npm test"))
    project = _project(bench, "fifty", 50)
    for name, event in [
        ("`npm test`", tool_call("Bash", project, command="npm test")),
        ("a Write of 7 KB", _write(project, 100)),
        ("a prompt", payload("UserPromptSubmit", project, prompt="Fix the parser")),
    ]:
        yield bench.hook(f"50 rules, {name}", event)
    refused = tool_call("Bash", project, command="terraform destroy0")
    yield bench.hook("50 rules, a refusal", refused, speaks=True)
    project = _project(bench, "run", 49, RUN_RULE)
    for name, command in [("`npm test`", "npm test"), ("a commit with a heredoc", COMMIT)]:
        event = tool_call("Bash", project, command=command)
        yield bench.hook(f"50 rules, one on `run`, {name}", event)


def large_cases(bench: Bench) -> Iterator[Case]:
    event = tool_call("Bash", _project(bench, "many", 500), command="npm test")
    yield bench.hook("500 rules, `npm test`", event)
    project = _project(bench, "large", 49, STOP_RULE)
    line = json.dumps({"type": "user", "message": {"content": SOURCE * 14}}) + "\n"
    for megabytes in (1, 10):
        yield bench.hook(f"a Write of {megabytes} MB", _write(project, megabytes * 14_700))
    for megabytes in (10, 100):
        transcript = bench.home / f"transcript-{megabytes}.jsonl"
        transcript.write_text(line * megabytes * 1000)
        event = payload("Stop", project, transcript_path=str(transcript))
        yield bench.hook(f"a stop rule on {megabytes} MB of transcript", event, speaks=True)


def _write(project: Path, lines: int) -> dict[str, object]:
    path = str(project / "src/cart.ts")
    return dict(tool_call("Write", project, file_path=path, content=SOURCE * lines))


def _project(bench: Bench, name: str, count: int, *more: str) -> Path:
    folder = bench.home / name / ".claude"
    folder.mkdir(parents=True)
    rules = [KINDS[n % len(KINDS)].format(n=n) for n in range(count)]
    for n, keys in enumerate([*rules, *more]):
        text = f"---\nname: rule-{n}\nenabled: true\n{keys}\n---\n\n{'Do it the other way. ' * 20}"
        (folder / f"hookify.rule-{n}.local.md").write_text(text)
    return folder.parent
