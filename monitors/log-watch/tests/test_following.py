"""Each line is told once, whatever happens to its file."""

import os
import random
import shutil

import pytest

from log_watch import follower
from log_watch.digest import Digest
from log_watch.lines import MAX_LINE


@pytest.fixture
def seen(monkeypatch):
    """Every event, before repeats are folded."""
    events = []
    monkeypatch.setattr(Digest, "add", lambda _, event, now: events.append(event.parts[0]))
    return events


def rotate(log, copy=False):
    for number in range(len(list(log.parent.glob("app.log.*"))), 0, -1):
        os.rename(f"{log}.{number}", f"{log}.{number + 1}")
    (shutil.copy if copy else os.rename)(log, f"{log}.1")
    log.write_bytes(b"")


def test_only_what_is_written_after_the_start_is_news(watch):
    watch.append("ERROR old\n")
    watch.start()
    assert watch.told("INFO fine\nerror new\n") == ["«error new»"]


@pytest.mark.parametrize("file", ["logs/a/app.log", "logs/*/*.log", "**/*.log", "logs/**"])
def test_a_file_that_appears_is_read_from_its_start(watch, file):
    watch.start(file=file)
    assert watch.told("\ufeffERROR first\n", "logs/a/app.log") == ["«ERROR first»"]


def test_a_search_at_any_depth_skips_dependencies_and_loops(watch):
    (watch.project / "loop").symlink_to(".")
    watch.start(file="**/*.log")
    assert watch.told("ERROR theirs\n", "node_modules/x/debug.log") == []
    assert watch.told("ERROR ours\n") == ["«ERROR ours»"]


@pytest.mark.parametrize("pause", [2, 600])
def test_a_split_write_is_one_line(watch, pause):
    watch.start()
    watch.append(b"caf\xc3")
    watch.wait(pause)
    watch.append(b"\xa9 ERR")
    assert watch.wait(pause) == []
    assert watch.told("OR x\n") == ["«café ERROR x»"]


def test_a_line_that_is_never_ended_is_told_once(watch):
    watch.start()
    assert watch.told("ERROR out of memory") == ["«ERROR out of memory»"]
    assert watch.told(", error 12\nERROR next\n") == ["«ERROR next»"]


def test_odd_bytes_colours_and_crlf(watch):
    watch.start(r"\bERROR: .*x$")
    assert watch.told(b"\xff\xfe\n\x1b[31mERROR\x1b[0m: \xe9 x\r\n") == ["«ERROR: \ufffd x»"]


@pytest.mark.parametrize("content", ["ERROR b\n", "ERROR b and more than there was before\n"])
def test_truncation(watch, seen, content):
    watch.start()
    watch.told("ERROR the first\n")
    watch.log.write_text(content)
    watch.wait()
    assert seen == ["ERROR the first", content.strip()]


def test_a_writer_that_keeps_its_offset_after_truncation(watch, seen):
    watch.start()
    with watch.log.open("wb", buffering=0) as writer:
        writer.write(b"ERROR a\n")
        watch.wait()
        os.truncate(watch.log, 0)
        writer.write(b"ERROR b\n")
    watch.wait()
    assert seen == ["ERROR a", "ERROR b"]


@pytest.mark.parametrize("file", ["app.log", "app*"])
@pytest.mark.parametrize("new_name", ["app.log.1", "app-old.log"])
def test_renamed_absent_and_recreated(watch, seen, file, new_name):
    watch.start(file=file)
    watch.told("ERROR a\n")
    watch.append("ERROR b\n")
    watch.log.rename(watch.project / new_name)
    watch.wait()
    watch.told("ERROR c\n", new_name)
    watch.told("ERROR d\n")
    watch.wait(1000)
    rotate(watch.log)
    watch.wait()
    assert seen == ["ERROR a", "ERROR b", "ERROR c", "ERROR d"]


@pytest.mark.parametrize("file", ["app.log", "app.log*"])
@pytest.mark.parametrize("copy", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_random_rotations_lose_and_repeat_nothing(watch, seen, file, copy, seed):
    rng = random.Random(seed)
    watch.append("ERROR old\n", "app.log.1")
    watch.append("")
    watch.start(file=file)
    written = []
    for number in range(80):
        action = rng.random()
        if action < 0.5:
            written.append(f"ERROR {number}")
            watch.append(written[-1] + "\n")
        elif action < 0.7:
            rotate(watch.log, copy)
        else:
            watch.wait(rng.choice([2, 2, 2, 400]))
    watch.wait()
    assert sorted(seen) == sorted(written)


def test_a_link_that_moves_to_the_next_file(watch, seen):
    watch.append("", "one")
    watch.log.symlink_to("one")
    watch.start()
    watch.append("ERROR a\n", "one")
    watch.append("ERROR b\n", "two")
    watch.log.unlink()
    watch.log.symlink_to("two")
    watch.wait()
    assert seen == ["ERROR a", "ERROR b"]


def test_more_files_than_can_be_open(watch, seen, monkeypatch):
    monkeypatch.setattr(follower, "MAX_OPEN", 2)
    names = [f"{letter}.log" for letter in "abcdef"]
    for name in names:
        watch.append("ERROR old\n", name)
    watch.start(file="*.log")
    for word in ("first", "second"):
        for name in names:
            watch.append(f"ERROR {word} {name}\n", name)
        watch.wait(30)
    assert sorted(seen) == [f"ERROR {w} {name}" for w in ("first", "second") for name in names]


def test_a_pipe_or_a_folder_is_passed_over(watch):
    os.mkfifo(watch.project / "pipe.log")
    (watch.project / "folder.log").mkdir()
    watch.start(file="*.log")
    assert watch.told("ERROR x\n") == ["«ERROR x»"]


@pytest.mark.parametrize("before", [400, 5000, MAX_LINE - 3, MAX_LINE - 500, 3 * MAX_LINE])
def test_the_match_in_a_long_line_is_shown(watch, before):
    watch.start()
    [told] = watch.told("y" * before + " ERROR deep inside " + "z" * 5000 + "\n")
    assert "ERROR deep inside" in told
    assert len(told) <= 302


def test_a_log_that_goes_quiet(watch):
    watch.append("old\n", "app-2026-03-14.log")
    watch.start(file="app-*.log", quietSeconds=60)
    assert watch.wait(300) == []
    assert watch.told("tick\n", "app-2026-03-14.log") == []
    for _ in range(2):
        assert watch.told("tick\n", "app-2026-03-15.log") == []
        assert watch.wait(30) == []
        assert watch.wait(300) == [
            "«app-2026-03-15.log» has gone quiet: nothing was written for 60 s."
        ]
