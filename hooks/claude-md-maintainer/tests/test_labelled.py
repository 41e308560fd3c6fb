"""Precision and recall on the model-labelled cases. `-s` prints them.

The held-out cases show what to expect of new wording only while no rule is fitted to them, so
their mistakes are never printed. A case that a rule is written for belongs in `data/tuning`.
"""

import json
from pathlib import Path

import pytest

DATA = Path(__file__).parent / "data"


def cases(group):
    for name in ("prompts.jsonl", "commands.jsonl"):
        yield from map(json.loads, (DATA / group / name).read_text(encoding="utf-8").splitlines())


def play(case, transcript):
    if "prompt" in case:
        transcript.user(case["prompt"])
    else:
        transcript.bash(case["failed"], case["error"])
        if case.get("edited"):
            transcript.call("Edit", file_path="a.py")
        transcript.bash(case["worked"], case.get("output", "ok"))
    return transcript


@pytest.mark.parametrize(
    ("group", "precision", "recall"), [("tuning", 0.95, 0.85), ("held_out", 0.9, 0.75)]
)
def test_precision_and_recall(group, precision, recall, new_transcript, lessons):
    judged = [(case, bool(lessons(play(case, new_transcript())))) for case in cases(group)]
    right = sum(found and case["lesson"] for case, found in judged)
    collected = sum(found for _, found in judged)
    wanted = sum(case["lesson"] for case, _ in judged)
    print(f"\n{group}: precision {share(right, collected)}, recall {share(right, wanted)}")
    if group == "tuning":
        print(*(case for case, found in judged if found != case["lesson"]), sep="\n")
    assert right / collected >= precision
    assert right / wanted >= recall


def share(part, whole):
    return f"{part / whole:.1%} ({part} of {whole})"


def test_no_held_out_case_is_tuned_on():
    tuning = list(cases("tuning"))
    assert not any(case in tuning for case in cases("held_out"))
