"""Model-labelled rule files and events, sent through the real launcher."""

import json
from pathlib import Path

import pytest

LINES = (Path(__file__).parent / "data/cases.jsonl").read_text("utf-8").splitlines()


@pytest.mark.parametrize("line", LINES, ids=lambda line: json.loads(line)["id"])
def test_case(place, line):
    for name in ("project", "home"):
        line = line.replace(f"{{{name}}}", getattr(place, name).as_posix())
    case = json.loads(line)
    place.file(case["rule"], where=case["where"])
    transcript = "".join(json.dumps(entry) + "\n" for entry in case.get("transcript", []))
    Path(case["event"]["transcript_path"]).write_text(transcript)
    answer = place.runner.send(case["event"])
    message = case["rule"].split("---\n")[2].strip()
    if case["expect"] == "silent":
        assert not answer
    else:
        assert answer.verdict == {"block": "deny", "warn": None}[case["expect"]]
        assert (answer.reason + answer.to_claude).count(message) == 1
