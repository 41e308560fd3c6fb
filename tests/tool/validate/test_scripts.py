"""What breaks inside a script. A rule of None marks something unusual that is valid."""

import os
import shutil

import pytest

SCRIPTS = "hooks/sample-guard/scripts"
GUARD = f"{SCRIPTS}/sample_guard.py"
HOOKS = "hooks/sample-guard/hooks/hooks.json"
WATCH = "monitors/sample-watch/scripts/sample_watch.py"
IMPORT = "import sys\n"
DENY = '{"hookEventName": "PreToolUse", "permissionDecision": "deny"}'


def expected(rule):
    return {rule} if rule else set()


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("import os\n", "", "python"),
        ("json.load(", "json.laod(", "python"),
        ("sys.stdin", "sys.stdn", "python"),
        ("json.load(", "json.loads(", "python"),
        (IMPORT, f'{IMPORT}import re\nWORD = re.compile("(a")\n', "python"),
        (IMPORT, f"{IMPORT}NAME = sys.argv[1]\n", "script"),
        (IMPORT, f'{IMPORT}RULES = open("sample_guard.py")\n', "path"),
        (IMPORT, f'{IMPORT}RULES = open("README.md")\n', None),
        (IMPORT, f'{IMPORT}LOG = "/Users/me/hook.log"\n', "path"),
        ("if marker in", 'if event["tool_name"] == "bash" and marker in', "payload"),
        (IMPORT, f"{IMPORT}Words = list[str]\n", "python-version"),
        ("return 2", "return 1", "exit-code"),
        ("return 2", 'sys.exit("No.")', "exit-code"),
        ("ValueError:\n        return 0", "ValueError:\n        return 1", None),
        ("sys.stderr.write", "print", "exit-code"),
        ("sys.exit(main())", "main()", "exit-code"),
        ('"__main__"', '"main"', "script"),
        ('if __name__ == "__main__":\n    sys.exit(main())', "", "script"),
        ('"tool_input"', '"toolInput"', "payload"),
        ('.get("tool_input", {})', "", "payload"),
        ('"command"', '"cmd"', "payload"),
        ("OPTION_MARKER", "OPTION_marker", "option"),
        ('.get("CLAUDE_PLUGIN_OPTION_MARKER")', '["CLAUDE_PLUGIN_OPTION_MARKER"]', "option"),
        ("CLAUDE_PLUGIN_OPTION_MARKER", "CLAUDE_PLUGIN_MARKER", "variable"),
        ("-> int", "-> int | None", "python-version"),
        ('"DO_NOT_RUN"', '"xDO".removeprefix("x")', "python-version"),
        (IMPORT, f"{IMPORT}import tomllib\n", "python-version"),
        (IMPORT, f"{IMPORT}import distutils\n", "python-version"),
        (IMPORT, f"{IMPORT}from functools import cache\n", "python-version"),
        (IMPORT, f"{IMPORT}match sys.argv:\n    case []:\n        pass\n", "python-version"),
        (IMPORT, "import sys, yaml\n", "import"),
        (IMPORT, f"{IMPORT}from . import words\n", "import"),
        (IMPORT, f"{IMPORT}import hookkit\n", "import"),
        (IMPORT, f"{IMPORT}try:\n    import yaml\nexcept ImportError:\n    yaml = None\n", None),
        (IMPORT, f"{IMPORT}if sys.version_info >= (3, 11):\n    import tomllib\n", None),
        (IMPORT, f'{IMPORT}HELP = """\nimport requests\n"""  # a.removeprefix(b)\n', None),
        ("import json\n", "from __future__ import annotations\nimport json\nA: list[int]\n", None),
        ("\n", "\r\n", None),
        ("#!/usr/bin/env python3\n", "\ufeff", None),
    ],
)
def test_python_hook(shelf, old, new, rule):
    shelf.replace(GUARD, old, new)
    assert shelf.rules() == expected(rule)


@pytest.mark.parametrize(
    ("reply", "rule"),
    [
        (f'{{"hookSpecificOutput": {DENY}}}', None),
        ('{"decision": "block", "reason": "No."}', None),
        (DENY, "reply"),
        (f'{{"hook_specific_output": {DENY}}}', "reply"),
        (f'{{"hookSpecificOutput": {DENY.replace("Pre", "Post")}}}', "reply"),
        (f'{{"hookSpecificOutput": {DENY.replace("deny", "block")}}}', "reply"),
        ('{"hookSpecificOutput": {"permissionDecision": "deny"}}', "reply"),
        ('{"decision": "deny", "reason": "No."}', "reply"),
    ],
)
def test_replies(shelf, reply, rule):
    shelf.replace(GUARD, "return 2", f"print(json.dumps({reply}))")
    assert shelf.rules() == expected(rule)


@pytest.mark.parametrize(
    "printing",
    ["print(json.dumps(REPLY), file=sys.stderr)", 'print("Hm"); print(json.dumps(REPLY))'],
)
def test_stdout_holds_the_reply_alone(shelf, printing):
    shelf.replace(GUARD, IMPORT, f'{IMPORT}REPLY = {{"hookSpecificOutput": {DENY}}}\n')
    shelf.replace(GUARD, "return 2", printing)
    assert shelf.rules() == {"reply"}


def test_modules_beside_the_script(shelf):
    shelf.write(f"{SCRIPTS}/lib/words.py", "from .more import WORD\n")
    shelf.write(f"{SCRIPTS}/lib/more.py", "WORD = 1\n")
    shelf.replace(GUARD, IMPORT, f"{IMPORT}from lib.words import WORD\n")
    assert not shelf.rules()
    shelf.replace(HOOKS, '"args": [', '"args": ["-I",')
    assert shelf.rules() == {"import"}
    shelf.replace(HOOKS, '"-I",', "")
    shelf.write(f"{SCRIPTS}/lib/more.py", "OTHER = 1\n")
    assert shelf.rules() == {"import"}


def test_a_module_elsewhere_needs_the_path_extended(shelf):
    shelf.write("hooks/sample-guard/lib/words.py", "")
    shelf.replace(GUARD, IMPORT, f"{IMPORT}import words\n")
    assert shelf.rules() == {"import"}
    root = "${CLAUDE_PLUGIN_ROOT}"
    command = f'PYTHONPATH="{root}/lib" python3 "{root}/scripts/sample_guard.py"'
    shelf.set(HOOKS, "/hooks/PreToolUse/0/hooks/0", {"type": "command", "command": command})
    assert not shelf.rules()


def test_a_module_that_hides_the_standard_library(shelf):
    shelf.write(f"{SCRIPTS}/json.py", "")
    assert shelf.rules() == {"import"}


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("sys.stdout.flush()", "pass", "monitor"),
        ("sys.stdout", "sys.stderr", "monitor"),
        ("time.sleep(5)", "pass", "monitor"),
        ("import time", 'import time, os\nos.getenv("CLAUDE_PLUGIN_DATA")', "variable"),
        ("import time", 'import time, os\nos.getenv("CLAUDE_PROJECT_DIR", ".")', None),
        ("#!/usr/bin/env python3\n", "", "shebang"),
        ("#!", "\ufeff#!", "shebang"),
        ("env python3", "env python3 -u", "shebang"),
        ("/usr/bin/env", "/bin/env", "shebang"),
        ("env python3", "env python", "interpreter"),
        ("/usr/bin/env python3", "/home/me/.venv/bin/python", "interpreter"),
        ("env python3", "env -S python3 -u", None),
    ],
)
def test_python_monitor(shelf, old, new, rule):
    shelf.replace(WATCH, old, new)
    assert shelf.rules() == expected(rule)


@pytest.mark.skipif(os.name == "nt" or not shutil.which("dash"), reason="needs bash and dash")
@pytest.mark.parametrize(
    ("script", "rule"),
    [
        ("#!/bin/bash\n[[ $(cat) == *X* ]] && { echo No >&2; exit 2; }\nexit 0\n", None),
        ("#!/bin/sh\ncd / || exit 1\ngrep -q '[[:space:]]' # source\n", None),
        ('#!/bin/sh\nexec python3 "$(dirname "$0")/sample_guard.py"\n', None),
        ('#!/bin/sh\nexec python3 "$(dirname "$0")/guard.py"\n', "path"),
        ("#!/bin/sh\nif true; then\n", "shell-syntax"),
        ("#!/bin/sh\nif [[ -d a ]]; then :; fi\n", "shell-syntax"),
        ("#!/bin/sh\nwords=(a b)\n", "shell-syntax"),
        ("#!/bin/sh\ntrue\r\n", "crlf"),
        ("#!/bin/sh\ngrep -q X && exit 1\n", "exit-code"),
        ("""#!/bin/sh\necho '{"permissionDecision": "deny"}'\n""", "reply"),
    ],
)
def test_shell_hook(shelf, script, rule):
    shelf.write(f"{SCRIPTS}/guard.sh", script).chmod(0o755)
    handler = {"type": "command", "command": '"${CLAUDE_PLUGIN_ROOT}/scripts/guard.sh"'}
    shelf.set(HOOKS, "/hooks/PreToolUse/0/hooks/0", handler)
    assert shelf.rules() == expected(rule)


def test_no_code_of_the_plugin_is_run(shelf):
    trace = shelf.root / "ran"
    shelf.replace(GUARD, IMPORT, f"{IMPORT}open({str(trace)!r}, 'w')\n")
    command = f'touch "{trace}"; echo "$(touch "{trace}")"'
    shelf.set(HOOKS, "/hooks/Stop", [{"hooks": [{"type": "command", "command": command}]}])
    assert not shelf.rules()
    assert not trace.exists()


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")
@pytest.mark.parametrize(
    ("target", "rule"),
    [("sample_guard.py", None), ("gone", "link"), ("../../../README.md", "link"), ("link", "link")],
)
def test_links(shelf, target, rule):
    (shelf.root / SCRIPTS / "link").symlink_to(target)
    assert shelf.rules() == expected(rule)


def test_an_optional_module_may_need_a_package(shelf):
    shelf.write(f"{SCRIPTS}/extra.py", "import yaml\n")
    shelf.replace(GUARD, IMPORT, f"{IMPORT}try:\n    import extra\nexcept ImportError:\n    pass\n")
    assert not shelf.rules()
    shelf.replace(GUARD, "except ImportError:", "finally:")
    assert shelf.rules() == {"import"}
