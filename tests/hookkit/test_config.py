import os

import pytest

from hookkit.config import Config
from hookkit.options import load_options

CLEAN = '{\n  "names": ["é"],\n  "on": true,\n  "every": 7\n}\n'
VALUES = (["é"], True, 7)
DEFAULTS = ([], False, 2)


def values_of(config):
    return config.strings("names"), config.boolean("on", False), config.number("every", 2, 1, 60)


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "c.json"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        config = Config.load(str(path))
        return values_of(config), [line.replace(f"{path}:", "") for line in config.problems()]

    return read


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        f"\n\n{CLEAN}\n\n",
        CLEAN.replace("{", '{"$schema": "x", "//": "a note", "//": "another",'),
    ],
)
def test_reads_a_file_as_people_save_it(read, content):
    assert read(content) == (VALUES, [])


def test_a_missing_or_empty_file_has_no_settings(read, tmp_path):
    assert read(" \n") == (DEFAULTS, [])
    assert Config.load(str(tmp_path / "none.json")).problems() == []


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        (CLEAN.replace("7", "7,"), 4, "trailing comma"),
        (CLEAN.replace('"é"', '"é",'), 2, "trailing comma"),
        (CLEAN.replace("true,", "true, // why"), 3, "no comments"),
        (CLEAN.replace('"on"', "'on'"), 3, "double quotes"),
        (CLEAN.replace("é", r"\d"), 2, "backslash"),
        (CLEAN.replace("true,", "true"), 4, "not valid JSON"),
        (CLEAN.encode("cp1252"), 2, "UTF-8"),
        (CLEAN.encode("utf-16"), 1, "UTF-8"),
        ("[]", 1, "one object"),
        pytest.param("[" * 500_000, 1, "nested too deeply", id="deep"),
        pytest.param(CLEAN + " " * 10**6, 1, "over 1,000,000 bytes", id="large"),
    ],
)
def test_names_the_line_and_cause_of_a_broken_file(read, content, line, cause):
    values, [problem] = read(content)
    assert values == DEFAULTS
    assert problem.startswith(f"{line}: the file is ignored")
    assert cause in problem


@pytest.mark.parametrize(
    ("old", "new", "values", "problem"),
    [
        ("true", '"yes"', (["é"], False, 7), '3: "on" is ignored: it must be true or false'),
        ("7", "0", (["é"], True, 2), '4: "every" is ignored: it must be a number from 1 to 60'),
        ("7", "true", (["é"], True, 2), '4: "every" is ignored'),
        ('"é"', '"é", 1', VALUES, '2: part of "names" is ignored'),
        ("names", "Name", ([], True, 7), '2: "Name" is not a setting; write "names"'),
        ("7", '7, "on": true', VALUES, '3: "on" is given twice'),
    ],
)
def test_one_mistake_costs_one_setting(read, old, new, values, problem):
    got, [line] = read(CLEAN.replace(old, new))
    assert got == values
    assert line.startswith(problem)


def test_a_problem_in_a_list_of_objects_has_its_own_line(tmp_path):
    path = tmp_path / "c.json"
    path.write_text('{"watch": [\n{"file": "a"},\n{},\n{"file": 1}\n]}')
    config = Config.load(str(path))
    assert [section.string("file") for section in config.sections("watch")] == ["a", "", ""]
    assert config.problems() == [f'{path}:4: "file" is ignored: it must be text in double quotes.']


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs FIFOs")
def test_a_fifo_is_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "c.json")
    assert "Not a regular file" in Config.load(str(tmp_path / "c.json")).problems()[0]


def test_options_from_the_host_outweigh_the_file(tmp_path, monkeypatch):
    monkeypatch.delenv("CLAUDE_PLUGIN_DATA", raising=False)
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path))
    (tmp_path / "hookshelf/p").mkdir(parents=True)
    (tmp_path / "hookshelf/p/options.json").write_bytes(CLEAN.encode())
    assert values_of(load_options("p")) == VALUES

    for key, value in {"NAMES": "a b, c", "ON": "false", "EVERY": "often"}.items():
        monkeypatch.setenv(f"CLAUDE_PLUGIN_OPTION_{key}", value)
    options = load_options("p")
    assert values_of(options) == (["a b", "c"], False, 2)
    [problem] = options.problems()
    assert problem.startswith('the plugin\'s options (/plugin): "every" is ignored')
