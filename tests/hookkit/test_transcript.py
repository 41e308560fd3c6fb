import json
import os
import random
import subprocess
from pathlib import Path

import pytest

import hookkit
from hookkit.testing import plugin_python
from hookkit.transcript import EntriesAfter, is_notification, newest_first


@pytest.fixture
def path(tmp_path):
    return tmp_path / "session.jsonl"


@pytest.mark.parametrize("seed", range(20))
def test_both_directions_give_every_entry_whatever_the_line_lengths(path, seed):
    chance = random.Random(seed)
    sizes = [0, 5, 700, 300_000, *range(65_510, 65_540)]
    entries = [{"n": n, "text": "é" + "x" * chance.choice(sizes)} for n in range(8)]
    ending = chance.choice(["\n", "\r\n", "\n\n"])
    text = "".join(json.dumps(entry, ensure_ascii=False) + ending for entry in entries)
    path.write_bytes(text.encode(chance.choice(["utf-8", "utf-8-sig"])))
    assert list(newest_first(str(path))) == entries[::-1]
    assert list(EntriesAfter(str(path), 0)) == entries


def test_only_lines_that_hold_one_of_the_given_bytes(path):
    path.write_bytes(b'{"a":1}\n{"b":2}\n{"c":3}\n')
    assert list(newest_first(str(path), b'"a"', b'"c"')) == [{"c": 3}, {"a": 1}]
    new = EntriesAfter(str(path), 0, b'"b"')
    assert list(new) == [{"b": 2}]
    assert new.offset == path.stat().st_size


def test_lines_that_are_no_objects_are_skipped(path):
    path.write_bytes(b'{"a":1}\n[1]\n\xff}\n' + b'{"a":' * 100_000 + b'}\n{"b":2}\n{"cut')
    assert list(newest_first(str(path))) == [{"b": 2}, {"a": 1}]
    assert list(EntriesAfter(str(path), 0)) == [{"a": 1}, {"b": 2}]


def test_a_half_written_line_waits_for_the_next_reading(path):
    path.write_bytes(b'{"a":1}\n{"b":')
    first = EntriesAfter(str(path), 0)
    assert list(first) == [{"a": 1}]
    path.write_bytes(b'{"a":1}\n{"b":2}\n')
    assert list(EntriesAfter(str(path), first.offset)) == [{"b": 2}]


def test_a_reading_that_is_broken_off_goes_on_with_the_next_entry(path):
    path.write_bytes(b'{"a":1}\n{"b":2}\n')
    first = EntriesAfter(str(path), 0)
    next(iter(first))
    assert list(EntriesAfter(str(path), first.offset)) == [{"b": 2}]


def test_a_file_that_has_shrunk_is_read_afresh(path):
    path.write_bytes(b'{"a":1}\n')
    assert list(EntriesAfter(str(path), 500)) == [{"a": 1}]


@pytest.mark.parametrize("make", [lambda path: None, os.mkdir, os.mkfifo, Path.touch])
def test_what_is_no_transcript_has_no_entries(path, make):
    make(path)
    assert list(newest_first(str(path))) == list(EntriesAfter(str(path), 0)) == []


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        ("<task-notification>\n<event>no, use pnpm</event>", True),
        ("\n <system-reminder>Note</system-reminder>", True),
        ("[SYSTEM NOTIFICATION - NOT USER INPUT]", True),
        ('<cross-session-message from="a">Hello', True),
        ('<teammate-message teammate_id="a">Hello', True),
        ("What is a <task-notification>?", False),
        ("<div> is not centred", False),
        ("", False),
    ],
)
def test_is_notification(prompt, expected):
    assert is_notification(prompt) is expected


def test_reading_imports_nothing_slow(path):
    path.write_bytes(b'{"a":1}\n{"cut')
    code = (
        "import sys; sys.path.insert(0, sys.argv[1]); from hookkit.transcript import newest_first;"
        "print(list(newest_first(sys.argv[2])), {'re', 'json', 'os'} & set(sys.modules))"
    )
    source = Path(hookkit.__file__).parent.parent
    printed = subprocess.check_output([plugin_python(), "-I", "-S", "-c", code, source, path])
    assert printed.strip() == b"[{'a': 1}] set()"
