"""Searching blocks for literals gives what a plain loop over the lines gives."""

import random
import re
from pathlib import Path

from log_watch.events import read_event
from log_watch.lines import LineJoiner
from log_watch.patterns import Block, Pattern
from log_watch.records import RecordFinder, find_hits
from log_watch.settings import Limits, Rule

PATTERNS = [
    *("error", r"\bERROR\b", "^fatal", "kiss$", "err(or)?s? [0-9]+", "(?-i:Error)", r"\d{3}"),
    *(r"(?<!no )error", "échec", "エラー", r"error\s+fatal", "\ufffd", r"\Afatal|disk\Z", r"^\W"),
    *("fatal ?error", r"error.*(disk|404)"),
]
PIECES = [
    *map(str.encode, ["error", "ERROR", "Error", "err", "s", "Fatal", "no ", "KISS", "disk"]),
    *map(str.encode, ["\u212a\u0130\u017fs", "d\u0131sk", "ÉCHEC", "エラー", "404", " ", " "]),
    *(b"\n", b"\n", b"\n", b"\xff", b"\xc4", b"\r"),
]
SAMPLES = [path.read_bytes() for path in sorted((Path(__file__).parent / "data").iterdir())]


def rule(sources):
    return Rule(None, [Pattern(source) for source in sources], [], 0, Limits())


def records(data, rules, sizes):
    joiner, finder, found = LineJoiner(), RecordFinder(), []
    while data:
        size = next(sizes)
        finder.feed(joiner.feed(data[:size]), rules)
        found += finder.records(final=False)
        data = data[size:]
    return found + list(finder.records(final=True))


def test_the_same_lines_match():
    rng = random.Random(1)
    total = 0
    for _ in range(300):
        data = b"".join(rng.choices(PIECES, k=100)) + b"\n"
        sources = rng.sample(PATTERNS, 2)
        expected, start = set(), 0
        for line in data.split(b"\n"):
            text = line.decode("utf-8", "replace").rstrip("\r")
            if text and any(re.search(source, text, re.IGNORECASE) for source in sources):
                expected.add(start)
            start += len(line) + 1
        assert set(find_hits(data, [rule(sources)])) == expected, (sources, data)
        total += len(expected)
    assert total > 1000


def test_records_hold_each_match_once_however_the_writes_are_split(tmp_path):
    rng = random.Random(2)
    lines = b"".join(SAMPLES).splitlines(keepends=True)
    for _ in range(100):
        data = b"".join(rng.sample(SAMPLES, 3) + rng.choices(lines, k=40))
        prefix = rng.choice([b"", b"", b"10:02:11 ", b"[10:02:11] [ERROR] "])
        data = b"".join(prefix + line for line in data.splitlines(keepends=True))
        source = rng.choice(["error", "orders", "panic|exception", "."])
        rules = [rule([source])]
        whole = records(data, rules, iter([len(data)]))
        assert records(data, rules, iter(lambda: rng.randint(1, 200), None)) == whole
        matched = [record.lines[index] for record in whole for index in record.hits]
        assert matched == list(filter(re.compile(source, re.I).search, data.decode().split("\n")))
        assert all(read_event(record, str(tmp_path)).show(str(tmp_path), 80) for record in whole)


def test_the_short_cut_for_a_lone_line_changes_no_record(monkeypatch):
    rng = random.Random(3)
    stamps = ["2026-03-14 10:02:11,432 {} ", "[10:02:11] [{}] ", "10:02:11 - {} - ", "10:02:11 {}:"]
    texts = b"".join(SAMPLES).decode().splitlines()
    lines = []
    for _ in range(300):
        stamp, at = rng.choice([*stamps, '{{"level":"{}"}}']), rng.randrange(len(texts))
        for text in texts[at : at + 8]:
            lines.append(stamp.format(rng.choice(["INFO", "WARN", "WARNING", "ERROR"])) + text)
        lines += texts[at : at + rng.randrange(3)]
    data, rules = "\n".join([*lines, ""]).encode(), [rule(["error"])]
    quick = records(data, rules, iter([len(data)]))
    monkeypatch.setattr(RecordFinder, "_lone_line", lambda *_: None)
    assert quick == records(data, rules, iter([len(data)]))


def test_text_that_every_line_has_is_not_what_is_searched_for(monkeypatch):
    decoded = []
    monkeypatch.setattr("log_watch.patterns.decode", lambda line: decoded.append(line) or "")
    block = Block(b'{"level":30,"msg":"request completed"}\n' * 1000 + b'{"level":50}\n')
    Pattern('"level": ?("error|50)').matches_in(block)
    Pattern("request completed.*slow").matches_in(block)
    assert decoded == [b'{"level":50}']
