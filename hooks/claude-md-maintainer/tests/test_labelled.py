"""Precision and recall on the model-labelled cases. `-s` prints them, and the mistakes."""

import json
import random
from pathlib import Path

import pytest

DATA = Path(__file__).parent / "data"


def cases(half):
    """A case's own text decides its half, so that adding cases moves none."""
    for name in ("prompts.jsonl", "commands.jsonl"):
        for line in (DATA / name).read_text(encoding="utf-8").splitlines():
            if random.Random(f"1:{line}").choice(["tuning", "held-out"]) == half:
                yield json.loads(line)


def play(case, transcript):
    if "prompt" in case:
        transcript.user(case["prompt"])
    else:
        transcript.bash(case["failed"], case["error"])
        if case.get("edited"):
            transcript.call("Edit", file_path="a.py")
        transcript.bash(case["worked"], case.get("output", "ok"))
    return transcript


@pytest.mark.parametrize("half", ["tuning", "held-out"])
def test_precision_and_recall(half, new_transcript, lessons):
    judged = [(case, bool(lessons(play(case, new_transcript())))) for case in cases(half)]
    right = sum(found and case["lesson"] for case, found in judged)
    collected = sum(found for _, found in judged)
    wanted = sum(case["lesson"] for case, _ in judged)
    print(f"\n{half}, {len(judged)} cases: precision {right}/{collected}, recall {right}/{wanted}")
    print(*(case for case, found in judged if found != case["lesson"]), sep="\n")
    assert right / collected >= 0.9
    assert right / wanted >= 0.75
