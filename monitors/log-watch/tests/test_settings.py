import json

import pytest

from log_watch import patterns

ENTRY = {"file": "app.log", "match": ["ERROR"]}


def test_without_a_config_it_is_silent_until_one_is_written(watch):
    assert watch.told("ERROR early\n") == []
    assert watch.configure(ENTRY, shared=True) == []
    assert watch.told("ERROR late\n") == ["«ERROR late»"]
    watch.configure(shared=True)
    assert watch.told("ERROR too late\n") == []


def test_a_change_loses_no_line(watch):
    watch.start()
    watch.told("INFO started\n")
    watch.append("FATAL meanwhile\n")
    lines = watch.configure({**ENTRY, "match": ["FATAL"]}) + watch.wait()
    assert lines == ["«app.log» «FATAL meanwhile»"]


def test_a_file_that_two_entries_name_is_read_once(watch):
    watch.configure({"file": "*.log", "match": ["ERROR", "FATAL"], "ignore": ["mine"]}, shared=True)
    watch.start()
    assert watch.told("ERROR mine\nFATAL mine\nERROR in both\n") == [
        "«ERROR mine»",
        "«ERROR in both»",
    ]
    assert watch.wait(600) == []


def test_a_projects_limits_do_not_reach_the_users_entries(watch):
    watch.configure(shared=True, maxLineLength=2000)
    watch.configure(ENTRY, maxLineLength=80)
    [told] = watch.told("ERROR " + "long " * 100 + "\n")
    assert len(told) == 82


def test_a_config_as_windows_saves_it(watch):
    text = json.dumps({"watch": [ENTRY]}, indent=2).replace("\n", "\r\n")
    (watch.data / "log-watch.json").write_bytes(text.encode("utf-8-sig"))
    assert watch.wait() == []
    assert watch.told("ERROR x\n") == ["«ERROR x»"]


@pytest.mark.parametrize(
    ("entry", "problem"),
    [
        ({"file": "a.log"}, 'give it a "match"'),
        ({"match": ["x"]}, 'give it a "file"'),
        ({"file": "a\0.log", "match": ["x"]}, 'give it a "file"'),
        ({"file": "a.log", "match": "x"}, "must be a list"),
        ({"file": "a.log", "match": ["("]}, "no regular expression"),
        ({"file": "a.log", "match": [""]}, "would match every line"),
        ({"file": "a.log", "match": ["\bERROR\b"]}, "backspace"),
        ({"file": "a.log", "match": ["x"], "ignor": []}, 'write "ignore"'),
        ({"file": ".env", "match": ["."]}, "secret file"),
    ],
)
def test_a_bad_entry_is_named_and_the_rest_go_on(watch, entry, problem):
    [told] = watch.configure(entry, ENTRY)
    assert problem in told
    assert watch.told("ERROR x\n") == ["«ERROR x»"]


@pytest.mark.parametrize("shared", [True, False])
@pytest.mark.parametrize("file", ["../out/a.log", "{out}/a.log", "link.log", "l*.log", "*/a.log"])
def test_only_the_user_may_name_a_file_outside(watch, tmp_path, file, shared):
    (tmp_path / "out").mkdir()
    (watch.project / "link.log").symlink_to(tmp_path / "out/a.log")
    (watch.project / "folder").symlink_to(tmp_path / "out")
    lines = watch.configure({**ENTRY, "file": file.format(out=tmp_path / "out")}, shared=shared)
    [told] = lines + watch.told("ERROR private\n", "../out/a.log")
    assert ("ERROR private" in told) is not shared
    assert ("only its own files" in told) is shared


@pytest.mark.parametrize("name", ["app.log", "app.log.1"])
@pytest.mark.parametrize("target", [".env", "../elsewhere"])
def test_a_link_that_appears_later_is_judged_too(watch, name, target):
    watch.append("")
    watch.configure({**ENTRY, "match": ["."]}, shared=True)
    watch.append("DB_PASSWORD=" + "plum-Orchard-77\nCOLOUR=teal\n", target)
    watch.log.unlink()
    (watch.project / name).symlink_to(target)
    watch.log.touch()
    assert "COLOUR" not in " ".join(watch.wait())


def test_a_log_with_a_secret_is_watched_and_masked(watch):
    watch.start()
    [told] = watch.told("ERROR token=" + "abc123\n")
    assert told.startswith("«ERROR token=")
    assert "abc123" not in told


@pytest.mark.parametrize("key", ["match", "ignore"])
def test_a_pattern_that_backtracks_is_named_and_dropped(watch, key, monkeypatch):
    monkeypatch.setattr(patterns, "SECONDS_PER_BLOCK", 0.2)
    watch.configure({**ENTRY, key: ["(a+)+$", *ENTRY.get(key, [])]})
    lines = watch.told(f"ERROR {'a' * 60}!\n")
    assert len(lines) == 2
    assert "«(a+)+$» backtracks too long and is dropped" in " ".join(lines)
    assert watch.told(f"ERROR next {'a' * 60}!\n") == [f"«ERROR next {'a' * 60}!»"]


def test_one_huge_line_does_not_cost_an_ordinary_pattern(watch, monkeypatch):
    monkeypatch.setattr(patterns, "SECONDS_PER_BLOCK", 0.2)
    watch.start(r"\w+Exception")
    [told] = watch.told("x" * 200_000 + " Exception\n")
    assert "too slow for long lines" in told
    assert watch.told("an IOException\n") == ["«an IOException»"]
