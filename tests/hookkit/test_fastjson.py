import json
import random
import subprocess
import sys
from pathlib import Path

import pytest

from hookkit import fastjson
from hookkit.testing import plugin_python

SOURCE = Path(fastjson.__file__).parents[1]


def random_value(rng, depth=0):
    text = "".join(rng.choices('ab"\\/\n\x00\x7fé\u2028\ud83d😀 ', k=rng.randrange(6)))
    choices = [text, rng.randrange(-(10**20), 10**20), rng.random() * 1e9, True, False, None]
    if depth < 3:
        choices.append([random_value(rng, depth + 1) for _ in range(rng.randrange(3))])
        choices.append({text: random_value(rng, depth + 1)})
    return rng.choice(choices)


def documents():
    """Valid documents, and each with one character dropped."""
    rng = random.Random(1)
    for _ in range(300):
        text = json.dumps(random_value(rng), indent=rng.choice([None, 1]))
        cut = rng.randrange(len(text))
        yield from (f" {text}\r\n", text[:cut] + text[cut + 1 :])
    yield from ("", "NaN", "-Infinity", "{} x", "\ufeff{}")


COMPARE = """
import sys
sys.path.insert(0, sys.argv[1])
from hookkit import fastjson

def outcome(loads, dumps, text):
    try:
        return dumps(loads(text))
    except ValueError as error:
        return str(error)

texts = fastjson.loads(sys.stdin.read())
assert "json" not in sys.modules
texts.insert(0, '{"the first error comes before json is imported": }')
ours = [outcome(fastjson.loads, fastjson.dumps, text) for text in texts]
import json
compact = lambda value: json.dumps(value, separators=(",", ":"))
assert ours == [outcome(json.loads, compact, text) for text in texts]
print(len(ours))
"""


@pytest.mark.parametrize("python", sorted({sys.executable, plugin_python()}))
def test_agrees_with_json_on_values_and_errors(python):
    texts = list(documents())
    done = subprocess.run(
        [python, "-I", "-S", "-c", COMPARE, SOURCE],
        input=json.dumps(texts),
        capture_output=True,
        text=True,
    )
    assert (done.stderr, done.stdout) == ("", f"{len(texts) + 1}\n")


def test_a_change_in_the_c_code_costs_only_time(monkeypatch):
    monkeypatch.setattr(fastjson, "_json", object())
    assert fastjson.dumps(fastjson.loads('{"é": [1]}')) == '{"\\u00e9":[1]}'


def test_refuses_what_json_cannot_hold():
    with pytest.raises(TypeError, match="set"):
        fastjson.dumps({"a": {1}})
