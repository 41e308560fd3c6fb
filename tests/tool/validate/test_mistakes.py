"""Mistakes that contributors make, and their harmless neighbours, as edits to two plugins."""

import json
import os
from pathlib import Path

import pytest

LINES = (Path(__file__).parent / "data/mistakes.jsonl").read_text("utf-8").splitlines()


@pytest.mark.parametrize("case", [json.loads(line) for line in LINES], ids=lambda case: case["id"])
def test_mistake(shelf, case):
    for edit in case["edits"]:
        operation = edit.pop("op")
        if operation == "chmod" and os.name == "nt":
            pytest.skip("Windows has no run bit")
        getattr(shelf, operation)(**edit)
    assert bool(shelf.rules() - {"readme"}) == (case["expect"] == "reject"), case["effect"]
