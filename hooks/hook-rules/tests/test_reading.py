"""Rule files as people write and save them."""

import random

import pytest

from hook_rules import store
from hook_rules.checking.command import run
from hook_rules.reading.rule_file import RuleFile

RULE = "---\nevent: bash\naction: block\npattern: rm\\s+-rf\n---\n⛔ No.\n"


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r'"a\\s+b"', r"a\s+b"),
        (r'"add \."', r"add \."),
        (r'"a\\s+b\."', r"a\s+b\."),
        (r'"C:\\data\\.*\.db"', r"C:\\data\\.*\.db"),
        (r'"C:\\Users"', r"C:\\Users"),
        (r'"\bfoo\b"', r"\bfoo\b"),
        (r'"say \"hi\""', 'say "hi"'),
        ('"from [\'"]x"', "from ['\"]x"),
        ("'it''s' # why", "it's"),
        ('"!word"', "!word"),
        ("|\n  a\\s+b", r"a\s+b"),
        (">-\n  a\n  b", "a b"),
        ("\n  a+b", "a+b"),
        ("rm[[:space:]]+-rf", r"rm[\s]+-rf"),
        (r"/rm\s+-rf/i", r"rm\s+-rf"),
        ("/api/v1/i", "/api/v1/i"),
        ("a|(?i)(?<x>b)", "a|(?P<x>b)"),
        *[
            (text, text)
            for text in (
                *(r"[A-Z]:\\|x", r"[\u2014\u2013]", "TODO: fix", "!important", "@ts-ignore"),
                *("a #b", "#fff", "777", "no", 'import "os"', "a --- b", ">", "x{1,2}"),
            )
        ],
    ],
)
def test_patterns(place, written, meant):
    file = RuleFile(str(place.rule(f"event: bash\npattern: {written}\naction: block")))
    assert not file.problems
    assert file.rule["conditions"][0]["patterns"] == [meant]
    assert file.rule["action"] == "block"


@pytest.mark.parametrize(
    "conditions",
    [
        "\n  - field: command\n    operator: contains\n    pattern: a, b",
        "\n    - field: command\n      operator: contains\n      value: a, b",
        "\n- field: command\n  operator: contains\n  pattern: a, b",
        "\n- field: command\noperator: contains\npattern: a, b",
        "\n\t- field: command\n\t  operator: contains\n\t  pattern: a, b",
        "\n  - field: command\n  operator: contains\n  pattern: a, b",
        "\n  - field: command, operator: contains, pattern: a, b",
        '\n  - {field: command, operator: contains, pattern: "a, b"}',
        ' [{"field": "command", "operator": "contains", "pattern": "a, b"}]',
        "\n  -\n    pattern: a, b\n\n    # why\n    operator: 'contains'\n    field: command # it",
        " # all\n  - field: command\n    operator: contains\n    pattern: ''\n    value: a, b",
    ],
)
def test_ways_to_write_a_condition(place, conditions):
    path = place.file(f"---\npattern: x\nconditions:{conditions}\naction: block\n---\nNo.")
    file = RuleFile(str(path))
    [condition] = file.rule["conditions"]
    assert (condition["field"], condition["test"]) == ("command", "contains")
    assert condition["patterns"] == ["a, b"]
    assert (file.rule["action"], file.problems) == ("block", [])


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + RULE,
        RULE.replace("\n", "\r\n"),
        RULE.replace("\n", "\r"),
        "\n\n" + RULE.replace("\n", "  \n\n"),
        RULE.replace("event: bash", "Event:BASH").replace("block", '"Block"'),
        RULE.replace("block", "block # note"),
        RULE.replace("action", "  action"),
        RULE.replace("event", "tags:\n- a\nmeta:\n  event: stop\nwhy: >\n  action: warn\nevent"),
        RULE.replace("event", "version: 1\ncaution: x\nauthor: me\nevent"),
    ],
)
def test_ways_to_save_a_file(place, text):
    place.file(text)
    reply = place.bash("rm -rf x")
    assert (reply.verdict, reply.reason, reply.to_user) == ("deny", "**[one]**\n⛔ No.", "")


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("Just notes.", 1, "starts with"),
        ("", 1, "starts with"),
        ("---\nevent: bash\n", 1, "never end"),
        (RULE.encode("utf-16"), 1, "UTF-8"),
        pytest.param(RULE + "x" * 200_000, 1, "200,000 bytes", id="large"),
        (RULE.replace("bash", "bsh"), 2, "Did you mean `bash`?"),
        (RULE.replace("block", "blok"), 3, "only warns"),
        (RULE.replace("action", "acton"), 3, "Did you mean `action`?"),
        (RULE.replace("pattern", "patern"), 4, "Did you mean `pattern`?"),
        (RULE.replace("-rf", "("), 4, "not a regular expression"),
        (RULE.replace("-rf", "a{99999999999999999999}"), 4, "not a regular expression"),
        pytest.param(RULE.replace("-rf", "(" * 5000), 4, "not a regular", id="nested"),
        (RULE.replace("-rf", "\n  |more"), 4, "several lines"),
        ("---\nevent: all\naction: block\n---\nNo.", 2, "never fires"),
        ("---\nevent: stop\nconditions:\n  - pattern: x\n---\n", 4, "no `field`"),
        ("---\nconditions:\n  - field: command\n---\n", 3, "no `pattern`"),
        ("---\nconditions:\n  - field: run\n    operator: like\n---\n", 4, "not an operator"),
        ("---\nevent: bash\nconditions:\n  - field: comand\n    pattern: x\n---\n", 5, "`command`"),
        ("---\nconditions:\n  - field: run\n    operator: not_equals\n---\n", 4, "Use `not_"),
        ("---\nevent: bash\ntool_matcher: Edit\npattern: x\n---\n", 3, "event: all"),
    ],
)
def test_a_broken_rule_is_named_once_and_the_others_apply(place, content, line, cause):
    path = place.file(content, "broken")
    place.rule("event: bash\naction: block\npattern: sudo")
    first, second = place.bash("sudo ls"), place.bash("sudo ls")
    assert f"{path}:{line}: " in first.to_user
    assert cause in first.to_user
    assert (first.verdict, second.verdict, second.to_user) == ("deny", "deny", "")


def test_a_file_in_another_encoding_is_named_and_still_guards(place):
    place.file(RULE.replace("⛔", "é").encode("cp1252"))
    reply = place.bash("rm -rf x")
    assert reply.verdict == "deny"
    assert ":6: some characters are not UTF-8" in reply.to_user


@pytest.mark.parametrize("value", ["false", "False", '"false"', "no", "false # for now"])
def test_a_disabled_rule_is_silent_even_if_broken(place, value):
    place.rule(f"enabled: {value}\nevent: bash\npattern: (")
    assert store.load(str(place.project)) == ([], [])


PIECES = [
    *("---", "\n", "\n", "\r\n", "  ", "\t", "- ", "-", ": ", "#", '"', "'", "\\", "|", ">", ", "),
    *(
        "{",
        "}",
        "[",
        "]",
        "(",
        ")",
        "*",
        ".*",
        "?",
        "é",
        "\ufeff",
        "\x1b[",
        "\u2028",
        "(?i)",
        "\\0",
    ),
    *("conditions:", "field: run", "field: ", "operator: ", "pattern: ", "value: ", "not_contains"),
    *("event: ", "all", "stop", "tool_matcher: ", "should_match:", "should_not_match: ", "name: "),
]


def mutated(seed, originals):
    chance = random.Random(seed)
    text = chance.choice(originals)
    for _ in range(chance.randint(1, 6)):
        at = chance.randrange(len(text) + 1)
        if chance.random() < 0.5:
            at = text.find(chance.choice([" ", "\n"]), at) + 1
        text = text[:at] + chance.choice(PIECES) + text[at + chance.choice([0, 0, 1, 9]) :]
    return text


def test_a_damaged_file_gives_a_rule_or_a_problem(place, capfd):
    originals = [path.read_text() for path in sorted(place.runner.plugin.glob("examples/*"))]
    for seed in range(150):
        file = RuleFile(str(place.file(mutated(seed, originals))))
        assert file.usable or file.problems, seed
        assert run(["check", str(place.project)]) in (0, 1), seed
        assert "\x1b" not in capfd.readouterr().out, seed
