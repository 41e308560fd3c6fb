import json
import subprocess

import pytest

from claude_md_maintainer.audit.cli import audit

FILES = {
    "src/app/main.py": "",
    "docs/style guide.md": "",
    ".gitignore": "generated/\n",
    "package.json": json.dumps({"scripts": {"build": "", "test:unit": ""}}),
    "web/package.json": json.dumps({"scripts": {"dev": ""}}),
    "Makefile": "BIN := tool\n.PHONY: gone\ninclude more.mk\nall check: a\n$(BIN):\nrun-%:\n",
    "more.mk": "lint:\n",
}


@pytest.fixture
def findings(project):
    def of(text, **more):
        project.write({**FILES, "CLAUDE.md": text, **more})
        project.sh("git init -q")
        return [f"{f.path}:{f.line}: {f.message}" for f in audit(project.folder)[0]]

    return of


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("See `src/main.py`.", "`src/main.py` does not exist; there is `src/app/main.py`"),
        ("See `src/old.py:12`.", "`src/old.py` does not exist"),
        ("See src/old.py.", "`src/old.py` does not exist"),
        ("See `src/old`.", "`src/old` does not exist"),
        ("See `legacy/`.", "`legacy/` does not exist"),
        ("See [it](docs/api.md#top).", "`docs/api.md` does not exist"),
        ("Run `./scripts/seed.sh --all`.", "`./scripts/seed.sh` does not exist"),
        ("Follow @docs/git.md.", "`@docs/git.md` imports nothing"),
        (
            "`npm run test:units`",
            "the script `test:units` is in no package.json; there is `test:unit`",
        ),
        ("`CI=1 pnpm lint`", "the script `lint` is in no package.json"),
        ("`cd web && npm run build`", "the script `build` is not in web/package.json"),
        ("`make -j 4 all gone`", "the target `gone` is not in Makefile"),
    ],
)
def test_what_is_gone(findings, line, message):
    assert findings(line) == [f"CLAUDE.md:1: {message}"]


@pytest.mark.parametrize(
    "text",
    [
        "`src/app/main.py`, `app/main.py`, `app/main`, `main.py` and `src\\app\\main.py`",
        "`origin/main`, `text/html`, `Node.js`, `/api/users`, `feat/`, `docs/new-api`, CI/CD",
        "`src/<name>.py`, `src/*.ts`, `path/to/file.py`, `src/MyThing.ts`, `~/.config/a.json`",
        "`generated/api.py`, `dist/index.js`, `../sibling/a.py`, `example.com/a.html`",
        "[site](https://example.com/a.md), [style](docs/style%20guide.md), [top](#top)",
        "Ask @alice or a@example.com about @types/node, `@docs/gone.md` and @~/.claude/mine.md",
        "Name it after the module, e.g. `tests/test_cart.py`.",
        "`src/old.py` was removed.",
        "Use `npm run build`, not `npm run compile`.",
        "`src/old.py` <!-- audit: ignore -->",
        "<!--\n`src/old.py`\n-->",
        "`npm run dev`, `npm run <script>`, `pnpm install`, `yarn add a`, `pnpm tsc`, `bun test`",
        "`make check lint tool run-fast V=1`, and make sure that it passes",
        "```python\nimport a  # `src/old.py` @b.md\n```",
        "```sh\n# make sure of it\nmake all  # make clean\n```\n" * 2,
        "## Run the tests\nRun it like so:\n## Run the tests\nRun it like so:",
    ],
)
def test_no_false_alarm(findings, text):
    assert findings(text) == []


def test_a_bare_file_name_counts_if_git_once_had_it(project, findings):
    project.sh("git init -q; touch setup.cfg; git add .; rm setup.cfg")
    assert findings("`setup.cfg`, `tox.ini`") == ["CLAUDE.md:1: `setup.cfg` does not exist"]


@pytest.mark.parametrize(
    "encode", [str.encode, lambda t: t.replace("\n", "\r\n").encode("utf-8-sig")]
)
def test_blocks_repeats_and_line_numbers(findings, encode):
    text = "- Keep commits small.\n\n```bash\n$ npm run gone\n```\n* keep commits **small**\n"
    assert findings(encode(text)) == [
        "CLAUDE.md:4: the script `gone` is in no package.json",
        "CLAUDE.md:6: repeats line 1",
    ]


def test_nested_linked_and_imported_files(project, findings):
    (project.folder / "AGENTS.md").symlink_to("CLAUDE.md")
    more = {
        "docs/more.md": "@../CLAUDE.md\nKeep commits small.\n" + "-\n" * 147 + "\n",
        "web/AGENTS.md": "`npm run dev`, `npm run build`, `package.json`, `lib/gone.ts`",
        "node_modules/a/CLAUDE.md": "`lib/gone.ts`",
    }
    assert findings("@docs/more.md\nKeep commits small.\n", **more) == [
        "CLAUDE.md:1: 151 lines with its imports, 1 over the budget of 150",
        "docs/more.md:2: repeats CLAUDE.md:2",
        "web/AGENTS.md:1: `lib/gone.ts` does not exist",
    ]


def test_a_file_that_is_not_utf_8_is_named(findings):
    [finding] = findings("Café".encode("utf-16"))
    assert "save it as UTF-8" in finding


@pytest.mark.parametrize(
    ("arguments", "status", "printed"),
    [
        ([], 0, "CLAUDE.md has 2 of 150 lines.\nNo findings."),
        (["--budget", "1", "."], 1, "CLAUDE.md:1: 2 lines, 1 over the budget of 1\n1 finding."),
        (["--json"], 0, '{"findings": [], "lines": {"CLAUDE.md": 2}, "budget": 150}'),
        (["nowhere"], 2, "nowhere is not a folder"),
    ],
)
def test_the_command_outside_git(project, arguments, status, printed):
    project.write({"CLAUDE.md": "`a/b.py`\nTwo\n", "a/b.py": ""})
    launcher = [project.runner.python, "-I", "-S", project.runner.plugin / "scripts/run.py"]
    done = subprocess.run(
        [*launcher, "audit", *arguments], cwd=project.folder, capture_output=True, text=True
    )
    assert done.returncode == status
    assert printed in done.stdout + done.stderr
