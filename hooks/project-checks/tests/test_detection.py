import pytest

from project_checks.tools.detect import choose
from project_checks.tools.folder import Folder

HOOKS = "repos:\n- repo: https://github.com/psf/black\n  rev: 1.0.0\n  hooks:\n  - id: black\n"
DOCS_AND_STYLES = {"scripts": {"format:other": "prettier --write '**/*.{md,css}'"}}


@pytest.mark.parametrize(
    ("files", "extension", "tools"),
    [
        ({"pyproject.toml": "[tool.ruff]\n"}, ".py", "ruff ruff"),
        ({"pyproject.toml": "\ufeff[tool.black]\r\n[tool.ruff.lint]\r\n"}, ".py", "black ruff"),
        ({"pyproject.toml": "# [tool.black]\n"}, ".py", ""),
        ({"pyproject.toml": '[tool.isort]\nprofile = "black"\n'}, ".py", ""),
        ({"pyproject.toml": 'dev = ["black>=24", "ruff"]\n'}, ".py", "black"),
        ({"pyproject.toml": 'dev = ["black"]\n[tool.ruff]\nline-length = 99'}, ".py", "ruff ruff"),
        ({"pyproject.toml": "[tool.ruff]\n[tool.yapf]\n"}, ".py", "ruff"),
        ({"package.json": {"scripts": {"lint": "prettier -c ."}}}, ".ts", "prettier"),
        ({"package.json": {"scripts": {"lint": "biome lint"}}}, ".ts", "biome"),
        ({"requirements-dev.txt": "blacken-docs\n"}, ".py", ""),
        ({"setup.cfg": "[flake8]\n", ".pre-commit-config.yaml": HOOKS}, ".py", "black flake8"),
        ({"package.json": {"scripts": {"format": "prettier --write ."}}}, ".py", ""),
        ({"package.json": {"scripts": {"format": "prettier --write ."}}}, ".ts", "prettier"),
        ({"package.json": '{"name":"a","prettier":"@a/style"}'}, ".ts", "prettier"),
        ({"package.json": "[1"}, ".ts", ""),
        ({"biome.json": "{}"}, ".ts", "biome biome"),
        ({"biome.json": "{}", "package.json": DOCS_AND_STYLES}, ".ts", "biome biome"),
        ({"biome.json": "{}", "package.json": DOCS_AND_STYLES}, ".css", "prettier biome"),
        (
            {".prettierrc": "", "package.json": {"scripts": {"fmt": "biome format --write"}}},
            ".js",
            "biome",
        ),
        ({".prettierrc": "", "sub/biome.json": "{}"}, ".js", "biome biome"),
        ({"biome.json": "", "sub/.prettierrc.yml": ""}, ".js", "prettier biome"),
        ({"composer.json": {"scripts": {"cs-fix": ["php-cs-fixer fix"]}}}, ".php", "php-cs-fixer"),
    ],
)
def test_the_nearest_config_names_the_tools(project, files, extension, tools):
    for name, text in files.items():
        project.put(name, text)
    folders = [Folder(str(project.root / "sub")), Folder(str(project.root))]
    assert [choice.row.name for choice in choose(extension, folders)] == tools.split()


@pytest.mark.parametrize("other", ["format:check", "lint"])
def test_the_format_script_gives_the_options(project, other):
    scripts = {other: "prettier -c .", "format": "npx prettier@3 -w --no-semi ."}
    project.put("package.json", {"scripts": scripts})
    [choice] = choose(".js", [Folder(str(project.root))])
    assert choice.options == ["--no-semi"]


def test_a_missing_tool_is_said_once(project):
    project.put("package.json", {"devDependencies": {"prettier": "^3.0.0"}})
    assert "prettier, which is not installed" in project.write("a.js", "a( )\n").to_user
    assert not project.write("b.js", "a( )\n")


def test_another_version_than_the_pinned_one_does_not_run(ruff):
    ruff.put("requirements-dev.txt", "ruff==0.0.1\n")
    assert "asks for 0.0.1" in ruff.write("a.py", "x=1\n").to_user
    assert ruff.text("a.py") == "x=1\n"


@pytest.mark.parametrize(
    ("wanted", "runs"), [("^3.0.0", True), ("~3.0.0", False), ("2.8.8", False)]
)
def test_npm_ranges(project, wanted, runs):
    project.script("node_modules/.bin/prettier", "")
    project.put("node_modules/prettier/package.json", {"version": "3.1.0"})
    project.put("package.json", {"devDependencies": {"prettier": wanted}})
    assert ("would run:" in project.run("--dry-run", "a.js").stdout) is runs


def test_a_dry_run_gives_reasons_and_changes_nothing(ruff):
    ruff.put("a.py", "x=1\n")
    shown = ruff.run("--dry-run", "a.py", "a.md").stdout
    assert ".venv/bin/ruff' format" in shown
    assert "because of ruff.toml" in shown
    assert "nothing would run: .md files are skipped" in shown
    assert ruff.text("a.py") == "x=1\n"


@pytest.mark.parametrize("argument", ["--help", "a.py"])
def test_other_arguments_get_the_usage(project, argument):
    done = project.run(argument)
    assert (done.returncode, done.stderr[:6]) == (2, "Usage:")


def test_a_dry_run_takes_no_folder(project):
    done = project.run("--dry-run", ".")
    assert (done.returncode, done.stderr) == (2, ". is a folder. Name a file in it.\n")


def test_a_broken_manifest_is_named(project):
    project.put("package.json", '{\n"scripts": oops}')
    assert "package.json:2: this is not valid JSON" in project.write("a.js", "a\n").to_user
