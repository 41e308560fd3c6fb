import json
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

from hookkit import literals
from hookkit.testing import plugin_python


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("Fatal error", ["fatal error"]),
        (r"\b(ERROR|Exception)\b", ["error", "exception"]),
        (r"[Ee]rrors?", ["error"]),
        (r"rm\s+-rf", ["-rf"]),
        (r"colou?r", ["color", "colour"]),
        (r"timed? ?out after", ["out afte"]),
        (r"(?:ab)+c", ["ab"]),
        (r"^(?=.*timeout).*db", ["timeout"]),
        (r"(?!debug)x", ["x"]),
        (r"(?x) time \s out  # a comment", ["time"]),
        ("エラー", ["エラー"]),
        ("échec", ["chec"]),
        (r"error|\d+", [""]),
        (r"(error)?", [""]),
        (r"[^a]", [""]),
        ("", [""]),
    ],
)
def test_required(pattern, expected):
    assert json.loads(json.dumps(literals.required(pattern))) == expected


def test_text_without_a_literal_is_ruled_out():
    assert literals.may_match(["error"], "An ERROR")
    assert not literals.may_match(["error"], "All is well")
    assert literals.may_match([""], "")


def test_the_lookalikes_are_all_that_re_takes_for_ascii():
    others = "".join(map(chr, range(128, sys.maxunicode + 1)))
    assert set(re.findall("[\0-\x7f]", others, re.IGNORECASE)) == set(literals.LOOKALIKES)


LETTERS = "abAikKs\u0130\u0131\u017f\u212aé\u03c3\u03a3\u03c2ß語 "


def random_pattern(rng, depth=0):
    def atom():
        if depth < 2 and rng.random() < 0.3:
            opening = rng.choice(["(", "(?:", "(?=", "(?!", "(?i:", "(?-i:"])
            return f"{opening}{random_pattern(rng, depth + 1)})"
        return rng.choice([*LETTERS, *"abab", ".", "[ab]", "[aé]", "[^a]", "[a-k]", r"\w"])

    def piece():
        if rng.random() < 0.1:
            return rng.choice(["^", "$", r"\b", "(?<=a)", "(?<!b)"])
        return atom() + rng.choice(["", "", "", "", "?", "*", "+", "{2}", "{0}", "{1}", "+?"])

    branches = range(rng.choice([1, 1, 2]))
    return "|".join("".join(piece() for _ in range(rng.randint(1, 4))) for _ in branches)


def test_no_match_is_ever_ruled_out():
    rng = random.Random(1)
    texts = ["".join(rng.choices(LETTERS + "abab", k=rng.randint(0, 8))) for _ in range(300)]
    matches = 0
    for _ in range(1000):
        pattern, flags = random_pattern(rng), rng.choice([0, re.IGNORECASE])
        needed = literals.required(pattern, flags)
        choices = [needed, *literals.choices(pattern)]
        for text in filter(re.compile(pattern, flags).search, texts):
            matches += needed != [""]
            assert all(literals.may_match(each, text) for each in choices), (pattern, text)
    assert matches > 5000


def test_only_finding_the_literals_imports_re():
    script = (
        f"import sys; sys.path.insert(0, {str(Path(literals.__file__).parents[1])!r})\n"
        "from hookkit.literals import may_match, required\n"
        "print(may_match(['a'], 'A'), 're' in sys.modules, required('ab+|c'))"
    )
    printed = subprocess.check_output([plugin_python(), "-I", "-S", "-c", script], text=True)
    assert printed.strip() == "True False ['a', 'c']"
