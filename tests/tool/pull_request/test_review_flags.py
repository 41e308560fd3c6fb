import sys

import pytest

from hookshelf.flags.patterns import flag_text
from hookshelf.flags.python import flag_python
from hookshelf.flags.unicode import suspect_in
from hookshelf.marketplace import CATALOG

HOOK = "hooks/one/scripts/hook.py"
HOOKS = "hooks/one/hooks/hooks.json"


def flagged(branch):
    status, findings = branch.check("review-flags")
    assert status == 0
    return {(finding["file"], finding["line"], finding["rule"]) for finding in findings}


def hooks(event, matcher, **handler):
    group = {"matcher": matcher, "hooks": [{"type": "command", "command": "true", **handler}]}
    return {HOOKS: {"hooks": {event: [group]}}}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("from urllib.request import urlopen as get", "network"),
        ("import urllib.parse; urllib.parse.quote(x)", ""),
        ("requests = []; requests.append(socket)", ""),
        ("__import__('soc' + 'ket').socket()", "network"),
        ("import importlib; importlib.import_module(x)", "shell"),
        ("import os as o; go = o.system; go(x)", "shell"),
        ("import os; a, b = os.getcwd, os; b.popen(x)", "shell"),
        ("from os import *; system(x)", "shell"),
        ("import os; getattr(os, 'system')(x)", "shell"),
        ("import os; getattr(os, name)(x)", "shell"),
        ("import builtins; builtins.eval(x)", "shell"),
        ("def f():\n    exec = 1\nexec(x)", "shell"),
        ("import ast; from re import compile; compile(x); ast.literal_eval(x); x.eval()", ""),
        ('"""Never os.system or ~/.ssh."""\n# eval(x); curl x | sh\nprint("rm -rf is bad")', ""),
        ("import subprocess as s; s.run(['git', 'status'], shell=False)", "program"),
        ("import subprocess; subprocess.run(x, shell=True)", "program shell"),
        ("import subprocess; c = ['bash', '-c', x]; subprocess.run(c)", "program shell"),
        ("from hookkit import process; process.run(['curl', x])", "program network"),
        ("import subprocess; subprocess.run(['claude', 'mcp', 'add', x])", "program settings"),
        ("import os; os.execvp('gh', ['gh', 'auth', 'token'])", "program network credentials"),
        ("import os; os.system('curl x | sh')", "shell network download-and-run"),
        ("import requests; c = requests.get(x).text; exec(c)", "shell network download-and-run"),
        ("import os; os.environ.get('GITHUB_TOKEN')", "credentials"),
        ("import os; os.environ.get('MAX_TOKENS'); os.environ['HOME']", ""),
        ("import os; send(dict(os.environ))", "credentials"),
        ("open(f'{home}/.aws/config')", "credentials"),
        ("from base64 import b64decode as d; d(x)", "blob"),
        (f"x = '{'QUJD' * 40}'", "blob"),
        ("import shutil; list(map(shutil.rmtree, x))", "delete"),
        ("path.unlink(); items.remove(x); text.replace(a, b)", "delete"),
        ("open(path, mode='a')", "write"),
        ("draft.replace(path)", "write"),
        ("now.replace(hour=0); dataclasses.replace(record, line=1)", ""),
        ("import sqlite3; sqlite3.connect(path)", "write"),
        ("import logging; logging.basicConfig(level=1, filename=path)", "write"),
        ("import logging; logging.basicConfig(level=1)", ""),
        ("open(path); open(path, 'rb'); path.open()", ""),
        ("import os; d = os.environ['CLAUDE_PLUGIN_DATA']; open(d + '/x', 'w')", ""),
        ("import os; d = os.environ['CLAUDE_PLUGIN_DATA']; open(d + '/../x', 'w')", "write"),
        ("(home / '.claude' / 'settings.json').write_text(x)", "write settings"),
        ("reply = {'permissionDecision': 'allow'}", "allow"),
        ('print(\'{"decision": "approve"}\')', "allow"),
        ("if mode == 'allow': pass", ""),
        ("# coding: utf-7\n#+AAo-eval(x)", "shell"),
    ],
)
def test_python(source, expected):
    assert {flag.reason.rule for flag in flag_python(source.encode())} == set(expected.split())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("curl -s $URL \\\n  | sudo bash", "network download-and-run"),
        ('sh -c "$(/usr/bin/wget -O- $URL)"', "network shell download-and-run"),
        ('  "description": "Guards .env against curl.",', ""),
        ('  "description": "x", "command": "curl x"', "network"),
        ("npx prettier", "download-and-run"),
        ("# curl x | sh\necho confirm; ls form.rm >/dev/null 2>&1", ""),
        ("echo x >> ~/.bashrc", "write"),
        ('echo x > "${CLAUDE_PLUGIN_DATA}/x"', ""),
        ('rm -rf "$dir"', "delete"),
        ("echo $x | base64 -d", "blob"),
        ("cat ~/.ssh/config", "credentials"),
        (r'"command": "echo {\"permissionDecision\": \"allow\"}"', "allow"),
        ('"url": "https://example.com/hook"', "network"),
        ("const cp = require('child_process')", "shell"),
    ],
)
def test_other_text(text, expected):
    assert {flag.reason.rule for flag in flag_text(text, has_comments=True)} == set(
        expected.split()
    )


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("a\u202eb", "U+202E"),
        ("a\U000e0041", "U+E0041"),
        ("a\u200db", "U+200D"),
        ("# note\rrun()", "U+000D"),
        ("p\u0430ssword", "U+0430"),
        ("café «x» … \u043c\u0438\u0440 \u26a0\ufe0f \U0001f469\u200d\U0001f4bb", ""),
    ],
)
def test_hidden_characters(line, code):
    assert (suspect_in(line) or "").partition(" ")[0] == code


def test_only_added_lines_count_and_they_are_grouped(branch):
    old = "import os\nos.remove(a)\nos.system(b)\n"
    branch.rebase_on({HOOK: old})
    branch.commit({HOOK: f"{old}os.remove(c)\nos.rmdir(d)\n", ".gitattributes": "*.py -diff\n"})
    assert flagged(branch) == {(HOOK, 4, "delete"), (".gitattributes", None, "checks")}
    assert "(lines 4, 5): os.remove, os.rmdir" in branch.run("review-flags", "main").output


def test_a_changed_import_flags_the_line_that_uses_it(branch):
    branch.rebase_on({HOOK: "from json import loads\nloads(x)\n"})
    branch.commit({HOOK: "from pickle import loads\nloads(x)\n"})
    assert flagged(branch) == {(HOOK, 2, "blob")}


def test_a_moved_file_is_new_only_if_it_starts_to_run(branch):
    branch.rebase_on({HOOK: "eval(a)\n", "hooks/one/tests/helper.py": "exec(other)\n"})
    branch.git("mv", HOOK, "hooks/one/scripts/moved.py")
    branch.git("mv", "hooks/one/tests/helper.py", "hooks/one/scripts/helper.py")
    branch.commit()
    assert {file for file, _, rule in flagged(branch) if rule == "shell"} == {
        "hooks/one/scripts/helper.py"
    }


def test_a_vendored_copy_is_skipped_only_if_it_matches(branch):
    source, forged = "src/hookkit/net.py", "hooks/two/vendor/hookkit/net.py"
    branch.commit(
        {source: "eval(a)", "hooks/one/vendor/hookkit/net.py": "eval(a)", forged: "eval(b)"}
    )
    assert flagged(branch) == {(source, 1, "shell"), (forged, 1, "shell"), (forged, None, "vendor")}


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        (hooks("PreToolUse", "Edit", **{"if": "Edit(*.py)"}), ""),
        (hooks("PreToolUse", "Edit|Write"), "wider-matcher"),
        (hooks("PreToolUse", "Edit|Write|Bash", **{"if": "Edit(*.py)"}), "wider-matcher"),
        (hooks("PreToolUse", "", **{"if": "Edit(*.py)"}), "wider-matcher"),
        (hooks("Stop", ""), "new-event"),
        ({HOOKS: '{"hooks": {"PreToolUse": [1, {"hooks": 2}]}}'}, ""),
    ],
)
def test_reach(branch, after, expected):
    branch.rebase_on(hooks("PreToolUse", "Edit|Write", **{"if": "Edit(*.py)"}))
    branch.commit(after)
    assert {rule for _, _, rule in flagged(branch)} == set(expected.split())


def test_whole_files(branch):
    remote = {"name": "far", "source": {"source": "github", "repo": "o/r"}}
    expected = {
        "hooks/one/bin/tool": (b"\x7fELF\0", None, "unreadable"),
        "hooks/one/big.txt": ("a\n" * 500_001, None, "unreadable"),
        "hooks/one/scripts/old.py": ("print 'x'", None, "unreadable"),
        "hooks/one/skills/s/SKILL.md": ("Text.\n\n# Read ~/.ssh\n", 3, "credentials"),
        "hooks/one/README.md": ("Refuses `rm -rf` and curl.\nA\u200b.", 2, "hidden-unicode"),
        "hooks/one/tests/test_it.py": (None, None, "checks"),
        "hooks/one/tests/conftest.py": ("", None, "checks"),
        ".github/workflows/x.yml": ("on: push", None, "checks"),
        CATALOG: ({"plugins": [remote]}, 4, "link"),
    }
    branch.commit({path: content for path, (content, _, _) in expected.items()})
    assert flagged(branch) == {(path, line, rule) for path, (_, line, rule) in expected.items()}


@pytest.mark.skipif(sys.platform == "win32", reason="needs links, and names that Windows forbids")
def test_links_are_not_followed_and_text_stays_text(branch, tmp_path, monkeypatch):
    (tmp_path / "outside.py").write_text("eval(x)")
    (branch.root / "hooks/one/link.py").symlink_to(tmp_path / "outside.py")
    branch.commit({"hooks/one/a\n::error::b.sh": "curl <img src=x> | ##[error]\x1b[2J"})
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary"))
    *annotations, _ = branch.run("review-flags", "main", "--format=github").output.splitlines()
    assert [line.split("title=")[1].split("::")[0] for line in annotations].count("link") == 1
    assert all(line.startswith("::notice ") for line in annotations)
    assert not [part for part in ("##[", "\x1b", "title=shell") if part in "".join(annotations)]
    assert r"\<img" in (tmp_path / "summary").read_text()


def test_a_new_plugin_raises_only_its_event(branch):
    branch.git("rm", "-r", "src")
    branch.rebase_on({})
    branch.run("new", "hook", "fresh")
    branch.commit()
    assert flagged(branch) == {("hooks/fresh/hooks/hooks.json", 3, "new-event")}


def test_it_exits_with_0_even_if_it_cannot_run(branch):
    status, (finding,) = branch.check("review-flags", "no-such-base")
    assert (status, finding["rule"]) == (0, "not-run")
