import json
import random

import pytest
from click.testing import CliRunner
from jsonschema import Draft202012Validator

from hookshelf.cli import main
from hookshelf.validate.documents import load_json
from hookshelf.validate.shape import SCHEMAS

HOOKS = "hooks/sample-guard/hooks/hooks.json"


@pytest.fixture
def validate(shelf, monkeypatch):
    monkeypatch.chdir(shelf.root)
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(shelf.root / "summary"))

    def run(*arguments):
        shelf.write_readmes()
        return CliRunner().invoke(main, ["validate", *arguments], catch_exceptions=False)

    return run


def test_success_is_one_line(validate):
    result = validate("--strict")
    assert (result.exit_code, result.output) == (0, "validate: no problems found\n")


@pytest.mark.parametrize("path", [[], ["."], ["hooks/sample-guard"], [HOOKS]])
def test_an_error_has_a_place_and_a_fix(shelf, validate, path):
    shelf.replace(HOOKS, '"Bash"', '"bash"')
    result = validate(*path)
    assert result.exit_code == 1
    assert result.output.startswith(f"{HOOKS}:5: error: `bash` is no ")
    assert "Did you mean `Bash`?" in result.output


def test_an_event_that_may_be_new_fails_only_when_strict(shelf, validate):
    shelf.set(HOOKS, "/hooks", {"ModelChosen": [{"hooks": [{"type": "command", "command": ":"}]}]})
    [finding] = json.loads(validate("--format=json").output)["findings"]
    assert (finding["file"], finding["line"], finding["level"]) == (HOOKS, 3, "warning")
    assert (validate().exit_code, validate("--strict").exit_code) == (0, 1)


def test_a_contributors_text_stays_text_on_github(shelf, validate):
    shelf.set(HOOKS, "/hooks", {"a\n::stop-commands::x%0A ##[b] <img> | \x1b[2J": []})
    annotation, _ = validate("--format=github").output.splitlines()
    assert annotation.startswith(f"::error file={HOOKS},line=3,title=event::")
    assert "%250A ## [b]" in annotation
    assert "\x1b" not in annotation
    assert r"\<img\> \|" in shelf.read("summary")


def test_a_folder_that_is_no_plugin_is_refused(validate):
    result = validate("hooks/sample-guard/scripts")
    assert result.exit_code == 1
    assert "has neither" in result.output


@pytest.mark.parametrize("file", sorted(SCHEMAS.iterdir()), ids=lambda file: file.name)
def test_the_schemas_are_valid(file):
    def without_lost_keywords(schema):
        assert "$ref" not in schema or len(schema) == 1, "validate puts the target in its place"
        return schema

    schema = json.loads(file.read_bytes(), object_hook=without_lost_keywords)
    Draft202012Validator.check_schema(schema)


def test_every_value_knows_its_line(tmp_path):
    rng = random.Random(1)

    def value(depth):
        texts = ['a"b', "\\", "]}", ",", "[{", ": ", "é\n", ""]
        if depth == 0:
            return rng.choice([*texts, -1.5e3, None, [], {}])
        children = [value(rng.randrange(depth)) for _ in range(3)]
        return rng.choice([children, dict(zip(rng.sample(texts, 3), children, strict=True))])

    def check(node, lines):
        for child in (*node.members().values(), *node.elements()):
            key = child.keys[-1]
            label = f"{json.dumps(key)}: " if isinstance(key, str) else ""
            start = label + json.dumps(child.value, indent=1).split("\n")[0]
            assert lines[child.where.line - 1].strip().rstrip(",") == start
            check(child, lines)

    file = tmp_path / "any.json"
    for _ in range(100):
        file.write_text(json.dumps(value(4), indent=1))
        with pytest.raises(StopIteration) as done:
            next(load_json(file))
        check(done.value.value, file.read_text().split("\n"))
