"""Repeats, the rate limit, and what is said of both."""

import itertools
import random
import re
import string

import pytest

NAMES = ["".join(letters) for letters in itertools.product("ghjklmnp", repeat=3)]


def unrelated_errors(count):
    rng = random.Random(0)
    words = iter(lambda: "".join(rng.choices(string.ascii_lowercase[6:], k=6)), None)
    return [f"ERROR {next(words)} {next(words)} {next(words)}" for _ in range(count)]


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("2026-03-14T10:00:01.5Z ERROR slow", "2026-03-15T09:10:11.25Z ERROR slow", True),
        ("Mar 31 11:59:59 PM ERROR slow", "Apr  1 12:00:00 AM ERROR slow", True),
        ("ERROR order 7 took 1.5s", "ERROR order 1234 took 80ms", True),
        ("ERROR at 0x7ffe from 10.0.0.1", "ERROR at 0xdeadbeef from 192.168.1.20", True),
        (
            "ERROR job 3f2a9c1e-abcd-4bcd-8def-0123456789ab",
            "ERROR job deadbeef-1234-4a5b-9c6d-fedcba987654",
            True,
        ),
        ("ERROR commit a94a8fe", "ERROR commit 1234567", True),
        ("ERROR request_id=XkQpwZ", "ERROR request_id=b7Tnab", True),
        ("ERROR charge ch_3Nq8aB2eZvKYlo", "ERROR charge ch_1Mx7Pq9LkdIwHu", True),
        ('ERROR requestId="LyqcVaVxxS"', 'ERROR requestId="abc"', True),
        ("ERROR user wCWlCmKfWJArciOphYTP", "ERROR user kxaaMWSaRfKfglxoQzUb", True),
        ("ERROR host 15:3b:cc:dc:ce:ef", "ERROR host e2b:9475::d437:e319", True),
        ("ERROR pod web-7d9f8b6c5d-77bch", "ERROR pod web-5c6b7xzq9-kx2pw", True),
        ("ERROR -3 after 1m3.2s and 12 kB", "ERROR 4 after 450ms and 1.2 GB", True),
        ("ERROR in getUserById", "ERROR in getItemById", False),
        ("HTTPSConnectionError: bad", "XMLHttpRequestError: bad", False),
        ("ERROR Timeout30000ms", "ERROR Refused30000ms", False),
        ("ERROR s3 is down", "ERROR ec2 is down", False),
        ("Base64Error: bad", "Utf8Error: bad", False),
        ("ERROR no column name", "ERROR no column price", False),
    ],
)
def test_what_counts_as_a_repeat(watch, first, second, same):
    watch.start()
    assert len(watch.told(f"{first}\n{second}\n")) == (1 if same else 2)


def test_the_same_exception_in_two_places_is_two_errors(watch):
    watch.start()
    assert len(watch.told("".join(f"Error: no\n    at f (/app/a.js:{n}:1)\n" for n in (1, 2)))) == 2


def test_interleaved_repeats_fold_into_a_later_count(watch):
    watch.start()
    text = "".join(f"ERROR query {n} failed\nERROR no disk space ({n})\n" for n in range(100))
    assert watch.told(text) == ["«ERROR query 0 failed»", "«ERROR no disk space (0)»"]
    assert watch.wait(3600) == [
        "«app.log» repeated 99 more times «ERROR query 0 failed»; "
        "99 more times «ERROR no disk space (0)»"
    ]
    assert watch.told("ERROR query 5 failed\n") == ["«ERROR query 5 failed»"]


def test_an_error_that_goes_on_is_counted_ever_more_rarely(watch):
    watch.start()
    lines = [line for n in range(240) for line in watch.told(f"ERROR retry {n}\n")]
    lines += watch.wait(120)
    counts = [int(re.search(r"repeated (\d+)", line)[1]) for line in lines[1:]]
    assert len(counts) == 4
    assert sum(counts) == 239


def test_a_noisy_error_leaves_room_for_a_new_one(watch):
    watch.start()
    lines = watch.told("".join(f"ERROR login failed for {name}\n" for name in NAMES))
    assert len(lines) == 5
    assert lines[-1] == (
        "held back 508 more (the limit is 5 a minute): 508 like «ERROR login failed for ggl»"
    )
    assert watch.told("ERROR disk is full\n") == ["«ERROR disk is full»"]


def test_a_new_error_inside_a_flood_is_told_at_once(watch):
    watch.start()
    flood = "".join(f"ERROR login failed for {name}\n" for name in NAMES)
    assert "«ERROR disk is full»" in watch.told(f"{flood}ERROR disk is full\n{flood}")


def test_what_is_held_back_is_named_or_told_later(watch):
    watch.start()
    errors = unrelated_errors(12)
    lines = watch.told("\n".join(errors) + "\n")
    assert lines[:5] == [f"«{error}»" for error in errors[:5]]
    assert lines[5].startswith("held back 7 more")
    assert lines[5].endswith("; 4 others")
    everything = " ".join(lines + watch.wait(600))
    assert [everything.count(error) for error in errors] == [1] * 12


def test_a_burst_of_unrelated_errors_is_counted_and_its_last_one_kept(watch):
    watch.start()
    errors = unrelated_errors(2000)
    lines = watch.told("\n".join(errors) + "\n")
    assert lines[5].startswith("held back 1,995 more")
    later = watch.wait(3600)
    assert errors[-1] in " ".join(later)
    assert len(later) < 40


def test_each_file_has_its_own_limit(watch):
    watch.configure({"file": "*.log", "match": ["ERROR"]}, maxLinesPerMinute=1)
    assert watch.told("ERROR a\n") == ["«ERROR a»"]
    assert watch.told("ERROR a\n", "other.log") == ["«ERROR a»"]
