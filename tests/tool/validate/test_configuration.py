"""The JSON and YAML that declare a plugin. Each table also holds what is unusual but valid."""

import json

import pytest

from hookshelf.validate import check_plugin

GUARD = "hooks/sample-guard"
HOOKS = f"{GUARD}/hooks/hooks.json"
MANIFEST = f"{GUARD}/.claude-plugin/plugin.json"
CATALOG = ".claude-plugin/marketplace.json"
MONITORS = "monitors/sample-watch/monitors/monitors.json"
HANDLER = "/hooks/PreToolUse/0/hooks/0"
ROOT = "${CLAUDE_PLUGIN_ROOT}"
SCRIPT = f"{ROOT}/scripts/sample_guard.py"
WATCH = f'"{ROOT}/scripts/sample_watch.py"'
RUN = {"type": "command", "command": "python3", "args": [SCRIPT]}


def table(**by_rule):
    """Rows of (value, the rules that it breaks); `valid` breaks none."""
    return pytest.mark.parametrize(
        ("value", "rules"),
        [
            (value, set() if rule == "valid" else {rule.replace("_", "-")})
            for rule, values in by_rule.items()
            for value in values
        ],
        ids=str,
    )


@table(
    matcher=[
        *("Bash Edit", "Edit|write", "^(bash|Edit)$", "Bash | mcp__.*", "*.py", r".*\.py$"),
        *("/Bash/", "(?P<x>Bash)", r"\ABash\Z", "mcp_github_.*", "^mcp__github$", "MultiEdit"),
        *("Bash(git:*)", "Bash;Edit", "git push", "Bash.+", "[Bash, Edit]+$x", "|", "Bash:git"),
    ],
    valid=[
        *("*", "", "Edit, Write", "Edit|MultiEdit", "Task", "^(?!Read$).*", "(?<n>Bash)"),
        *("mcp__.*__write.*", "mcp__brave-search__web", "Notebook.*", "Web(Fetch|Search)"),
        *("Task(Create|Update)", "[Bb]ash", "^(?:Bash|Edit)$|^mcp__", "Bash|mcp__github__.*"),
    ],
)
def test_tool_matchers(shelf, value, rules):
    shelf.set(HOOKS, "/hooks/PreToolUse/0/matcher", value)
    assert shelf.rules() == rules


@table(
    matcher=[
        *(("StopFailure", "rate_limit,overloaded"), ("FileChanged", "*.env")),
        *(("Notification", "permission"), ("SubagentStart", "explore"), ("PreCompact", "Bash")),
        *(("FileChanged", ""), ("UserPromptExpansion", "/deploy"), ("SubagentStop", "Bash")),
    ],
    valid=[
        *(("Stop", "*"), ("FileChanged", ".envrc|.env"), ("SubagentStop", "^my:reviewer$")),
        *(("Notification", "elicitation_.*"), ("SessionEnd", "clear|logout"), ("PreCompact", "")),
    ],
)
def test_matchers_of_other_events(shelf, value, rules):
    event, matcher = value
    shelf.set(HOOKS, f"/hooks/{event}", [{"matcher": matcher, "hooks": [RUN]}])
    assert shelf.rules() == rules


@table(
    **{
        "if": [
            *("bash(git *)", "Edit(*.ts)", "Bash(git *", "Bash(a *), Bash(b *)", "Bash|Edit"),
            *("Bash(git *|gh *)", "Bash(^git)", "Bash(git .*)", "Bash(git:* push)", "*", "git"),
            *("!Bash(ls *)", "Bash (git *)", "mcp__github__create_issue"),
            *('Bash("git push *")', "Bash('rm *')"),
        ]
    },
    valid=[
        *("Bash", "Bash(git:*)", "Bash(* --force*)", "Bash(echo $(date))", "Bash(./run.sh *)"),
        *('Bash(git commit -m "*")', 'Bash("./my tool" "*")'),
    ],
)
def test_if(shelf, value, rules):
    shelf.set(HOOKS, f"{HANDLER}/if", value)
    assert shelf.rules() == rules


@table(
    timeout=[{"timeout": 1000}, {"timeout": 30000}, {"timeout": 0.01}],
    shape=[
        *({"timeout": "10"}, {"timeout": 0}, {"timeout": None}, {"type": "script"}),
        *({"if": ["Bash"]}, {"async": "true"}, {"shell": "zsh"}, {"command": ""}),
    ],
    unknown_key=[{"timout": 5}, {"env": {}}, {"url": "https://example.com"}],
    ignored=[{"once": True}],
    interpreter=[{"command": name} for name in ("python", "pyhton3", "bash", "/opt/x/python3")],
    exec_form=[
        {"args": args}
        for args in (
            *([f'"{SCRIPT}"'], ["${CLAUDE_PLUGIN_DIR}/a.py"], ["~/a.py"], [f"-u {SCRIPT}"]),
            *([SCRIPT, "2>&1"], [SCRIPT, "||", "true"], [SCRIPT, "$CLAUDE_PROJECT_DIR"]),
        )
    ],
    path=[
        {"args": args}
        for args in (
            *([], [f"{ROOT}/Scripts/sample_guard.py"], [f"{ROOT}scripts/sample_guard.py"]),
            *([f"{ROOT}\\scripts\\sample_guard.py"], [f"{ROOT}/scripts"], ["/Users/me/a.py"]),
            *(["${CLAUDE_PROJECT_DIR}/scripts/sample_guard.py"], [SCRIPT, f"{ROOT}/rules.json"]),
            *(
                ["{CLAUDE_PLUGIN_ROOT}/scripts/sample_guard.py"],
                [f"{SCRIPT} --strict"],
                [f"./{SCRIPT}"],
            ),
        )
    ],
    **{"async": [{"async": True}, {"asyncRewake": True}]},
    valid=[
        *(
            {"timeout": 0.5},
            {"timeout": 1800},
            {"async": False},
            {"_comment": "Why."},
            {"command": SCRIPT, "args": []},
        ),
        {"args": ["-X", "utf8", "-I", SCRIPT, "--why", "it's $5", "${CLAUDE_PLUGIN_DATA}/log"]},
        {"args": [SCRIPT, f"--root={ROOT}", ROOT]},
        {"args": [f"{ROOT}/hooks/../scripts/sample_guard.py"]},
        {"command": "sh", "args": ["-c", 'python3 "$CLAUDE_PLUGIN_ROOT/scripts/sample_guard.py"']},
        {"command": "sh", "args": ["-c", 'exec python3 "$1"', "sh", SCRIPT]},
        {"command": "/usr/bin/env", "args": ["python3", SCRIPT]},
        {"command": "uv", "args": ["run", "--script", SCRIPT]},
    ],
)
def test_exec_form(shelf, value, rules):
    shelf.set(HOOKS, HANDLER, RUN | value)
    assert shelf.rules() == rules


@table(
    quoting=[f"python3 {SCRIPT}", f"python3 '{SCRIPT}'", f'python3 "{SCRIPT}" $CLAUDE_PROJECT_DIR'],
    shell_syntax=[f'python3 "{SCRIPT}', f'[[ -d .git ]] && python3 "{SCRIPT}"'],
    exit_code=[f'python3 "{SCRIPT}" {tail}' for tail in ("|| true", "| tee log", "&")],
    path=[
        'python3 "$(dirname "$0")/../scripts/sample_guard.py"',
        "sample_guard.py",
        "./scripts/sample_guard.py",
        f'cd "{ROOT}" && python3 guard.py',
    ],
    option=[f'python3 "{SCRIPT}" "${{user_config.marker}}"'],
    variable=[f'python3 "{SCRIPT}" "$CLAUDE_TOOL_INPUT"', 'python3 "$(CLAUDE_PLUGIN_ROOT)/a.py"'],
    valid=[
        'python3 "$CLAUDE_PLUGIN_ROOT/scripts/sample_guard.py"',
        f'cd "{ROOT}/scripts" && exec python3 sample_guard.py',
        f'cd "${{CLAUDE_PROJECT_DIR}}" && A=1 "{ROOT}"/scripts/sample_guard.py',
        f'command -v python3 >/dev/null 2>&1 || exit 0; python3 "{SCRIPT}"',
        f'S={SCRIPT}; python3 "$S" "$CLAUDE_PLUGIN_OPTION_MARKER"',
        'mkdir -p "${CLAUDE_PLUGIN_DATA}" && cat >> "${CLAUDE_PLUGIN_DATA}/calls.log"',
        '"${CLAUDE_PROJECT_DIR}/.claude/check.sh"',
    ],
)
def test_shell_form(shelf, value, rules):
    shelf.set(HOOKS, HANDLER, {"type": "command", "command": value})
    assert shelf.rules() == rules


HTTP = {"type": "http", "url": "http://localhost:8080/hook", "headers": {"Key": "Bearer $KEY"}}


@table(
    variable=[HTTP],
    shape=[{"type": "http", "url": "localhost"}, {"type": "mcp_tool", "tool": "scan"}],
    valid=[
        HTTP | {"allowedEnvVars": ["KEY"]},
        {"type": "prompt", "prompt": "Is it safe? $ARGUMENTS", "model": "haiku"},
        {"type": "mcp_tool", "server": "s", "tool": "t", "input": {"a": "${tool_input.command}"}},
        {"type": "command", "shell": "powershell", "command": '& "$env:CLAUDE_PLUGIN_ROOT\\a"'},
    ],
)
def test_other_handlers(shelf, value, rules):
    shelf.set(HOOKS, HANDLER, value)
    assert shelf.rules() == rules


@table(
    variable=[
        '"${CLAUDE_PLUGIN_ROOT:-.}"/scripts/sample_watch.py',
        '"$CLAUDE_PLUGIN_ROOT"/scripts/sample_watch.py',
        f"{WATCH} $CLAUDE_PLUGIN_OPTION_A",
    ],
    quoting=[f"{WATCH} ${{CLAUDE_PROJECT_DIR}}"],
    monitor=[f"{WATCH} &", f"{WATCH} > /dev/null 2>&1", "tail -F a.log | grep ERROR"],
    path=["python3 scripts/sample_watch.py"],
    valid=[
        f"'{ROOT}/scripts/sample_watch.py' 2>/dev/null",
        f'cd "{ROOT}" && ./scripts/sample_watch.py 2>&1',
        f'{WATCH} 2>> "${{CLAUDE_PLUGIN_DATA}}/errors"',
        "while sleep 9; do git status | grep behind; done",
        "tail -F ./logs/error.log | grep --line-buffered 'A|B'",
    ],
)
def test_monitor_commands(shelf, value, rules):
    shelf.set(MONITORS, "/0/command", value)
    assert shelf.rules() == rules


def test_a_field_at_the_wrong_level_is_an_error(shelf):
    shelf.set(HOOKS, "/hooks/PreToolUse/0/if", "Bash(git *)")
    shelf.set(HOOKS, f"{HANDLER}/matcher", "Bash")
    shelf.write_readmes()
    assert [finding.level for finding in shelf.findings()] == ["error", "error"]


@table(
    matcher=["Bash,mcp__github__.*", "Bash| mcp__.*", "mcp__a__.* mcp__b__.*", "/mcp__.*/"],
    valid=["Bash|mcp__.*", "mcp__[^ ,]+__get", "mcp__\\w{1,9}__.*", "mcp__(a|b)__.*"],
)
def test_a_regex_over_mcp_tools_is_no_list(shelf, value, rules):
    shelf.set(HOOKS, "/hooks/PreToolUse/0/matcher", value)
    assert shelf.rules() == rules


def test_an_option_in_args_must_be_required(shelf):
    shelf.set(HOOKS, f"{HANDLER}/args", [SCRIPT, "${user_config.marker}"])
    assert shelf.rules() == {"option"}
    assert [finding.level for finding in check_plugin(shelf.root / GUARD)] == ["notice"]
    shelf.set(MANIFEST, "/userConfig/marker/required", True)
    assert not shelf.rules()


@pytest.mark.parametrize(
    ("key", "one", "other"),
    [
        ("description", "A sample.", "Formats files."),
        ("license", "MIT", "GPL-3.0-only"),
        ("author", {"name": "One"}, {"name": "Other"}),
        ("homepage", "https://example.com/a", "https://example.com/b"),
    ],
)
def test_an_entry_says_what_its_manifest_says(shelf, key, one, other):
    shelf.set(CATALOG, f"/plugins/0/{key}", one)
    assert not shelf.rules()
    shelf.set(MANIFEST, f"/{key}", one)
    assert not shelf.rules()
    shelf.set(CATALOG, f"/plugins/0/{key}", other)
    assert [(finding.rule, finding.level) for finding in shelf.findings()] == [
        ("catalog", "warning")
    ]


def test_strict_off_conflicts_only_if_both_declare_components(shelf):
    shelf.set(CATALOG, "/plugins/0/strict", False)
    shelf.set(MANIFEST, "/skills", "./scripts")
    assert not shelf.rules()
    shelf.set(CATALOG, "/plugins/0/skills", "./scripts")
    assert shelf.rules() == {"catalog"}


GOPLS = {"command": "gopls", "extensionToLanguage": {".go": "go"}}


@table(
    shape=[{"command": "gopls"}, GOPLS | {"args": "serve"}],
    path=[GOPLS | {"command": f"{ROOT}/bin/gone"}],
    valid=[GOPLS, GOPLS | {"args": [SCRIPT], "maxRestarts": 3}],
)
@pytest.mark.parametrize("inline", [False, True])
def test_language_servers(shelf, value, rules, inline):
    if inline:
        shelf.set(MANIFEST, "/lspServers", {"go": value})
    else:
        shelf.write(f"{GUARD}/.lsp.json", {"go": value})
    assert shelf.rules() == rules


@table(
    shape=[{}, {"source": "github"}, {"source": "npm", "package": ""}, {"source": "svn"}],
    valid=[{"source": "github", "repo": "a/b"}, {"source": "npm", "package": "a"}],
)
def test_remote_sources(shelf, value, rules):
    entries = json.loads(shelf.read(CATALOG))["plugins"]
    shelf.set(CATALOG, "/plugins", [*entries, {"name": "far", "source": value}])
    assert shelf.rules() == rules


def test_a_misspelt_event_says_nothing_of_its_payload(shelf):
    shelf.rename(HOOKS, "/hooks/PreToolUse", "pre_tool_use")
    assert shelf.rules() == {"event"}


def test_a_backslash_is_named_as_the_fault(shelf):
    shelf.set(HOOKS, f"{HANDLER}/args", [SCRIPT.replace("/", "\\")])
    shelf.write_readmes()
    assert [finding.fix for finding in shelf.findings()] == ["Write forward slashes."]


def test_a_monitor_waits_only_for_a_skill_that_exists(shelf):
    shelf.set(MONITORS, "/0/when", "on-skill-invoke:debug")
    assert shelf.rules() == {"monitor"}
    shelf.write("monitors/sample-watch/skills/debug/SKILL.md", "---\ndescription: Debugs.\n---\n")
    assert not shelf.rules()


OPTION = {"type": "number", "title": "Limit", "description": "How many."}


@table(
    shape=[
        *(("keywords", "a"), ("author", "Me"), ("homepage", "example.com"), ("defaultEnabled", 0)),
        *(("userConfig/max-size", OPTION), ("userConfig/n", OPTION | {"type": "integer"})),
    ],
    unknown_key=[("userconfig", {}), ("userConfig/n", OPTION | {"enum": [1]})],
    option=[
        *(("userConfig/n", OPTION | {"default": "5"}), ("userConfig/MARKER", OPTION)),
        ("userConfig/n", OPTION | {"min": 1, "default": 0}),
        ("userConfig/api_token", OPTION | {"type": "string"}),
    ],
    manifest=[("version", "v1.0"), ("description", ""), ("agents", "./scripts")],
    path=[("skills", "scripts"), ("commands", ["./../x"])],
    dependency=[("dependencies", ["requests"])],
    event=[("hooks", {"hooks": []})],
    valid=[
        *(("version", "2.0.0-rc.1+5"), ("dependencies", [{"name": "sample-watch"}])),
        ("userConfig/n", OPTION | {"min": 0, "max": 1, "default": 0.5}),
        ("userConfig/n", OPTION | {"type": "string", "multiple": True, "default": ["a"]}),
        ("hooks", {"Stop": [{"hooks": [RUN]}]}),
    ],
)
def test_manifest(shelf, value, rules):
    shelf.set(MANIFEST, f"/{value[0]}", value[1])
    assert shelf.rules() == rules


@table(
    catalog=[
        *(
            ("/plugins/0/name", "guard"),
            ("/plugins/0/source", "./hooks/gone"),
            ("/name", "healthcare"),
        ),
        *(("/plugins/0/source", "./"), ("/renames", {"old": "gone"})),
    ],
    shape=[("/owner", "Me"), ("/plugins/0/tags", "a")],
    valid=[
        *(("/plugins/0/source", "./hooks/sample-guard/"), ("/plugins/0/version", "1.0.0")),
        *(("/renames", {"a": "b", "b": "sample-guard", "c": None}), ("/plugins/0/strict", False)),
    ],
)
def test_catalog(shelf, value, rules):
    shelf.set(CATALOG, *value)
    assert shelf.rules() == rules


@table(
    frontmatter=[
        *("\n---\ndescription: a\n---\n", '---\ndescription: "a\n---\n'),
        "---\ndescription: a\ndescription: b\n---\n",
        "---\nhooks:\n  &a {Stop: *a}\n---\n",
    ],
    unknown_key=["---\ndescription: a\nallowed_tools: Read\n---\n"],
    shape=["---\ndescription: a\nuser-invocable: never\n---\n", "---\n- a\n---\n"],
    skill=["# No frontmatter\n", "---\ndescription: a\nallowed-tools: bash\n---\n"],
    path=[f"---\ndescription: a\n---\nRun {ROOT}/scripts/gone.py.\n"],
    valid=[
        "\ufeff---\r\ndescription: Use when: asked\r\nargument-hint: [a] [b]\r\n---\r\n",
        "---\ndescription: a\nuser-invocable: no\nallowed-tools: Bash(git add *), Read\n---\n",
    ],
)
def test_skills(shelf, value, rules):
    shelf.write(f"{GUARD}/skills/explain/SKILL.md", value)
    assert shelf.rules() == rules


@table(
    skill=["skills/a.md", "skills/a/SKILL.md.txt", "skills/a/skill.md", "skills/a/b/SKILL.md"],
    layout=[".claude-plugin/skills/a/SKILL.md", "skill/a/SKILL.md"],
    valid=["SKILL.md", "skills/SKILL.md", "commands/a.md", "agents/a.md"],
)
def test_where_a_skill_lies(shelf, value, rules):
    shelf.write(f"{GUARD}/{value}", "---\nname: a\ndescription: Explains.\n---\n")
    assert shelf.rules() == rules


@pytest.mark.parametrize("file", [HOOKS, MANIFEST, MONITORS, CATALOG])
@pytest.mark.parametrize(
    "text", ["", "null", "5", '{"hooks": 5, "plugins": [5], "name": []}', "[[]]", "[" * 5000]
)
def test_a_broken_file_is_a_finding(shelf, file, text):
    path = shelf.write(file, text)
    assert path in {finding.where.file for finding in shelf.findings()}


def test_crlf_is_fine_and_a_byte_order_mark_only_where_claude_code_takes_it(shelf):
    shelf.replace(HOOKS, "\n", "\r\n")
    assert not shelf.rules()
    for file in (MANIFEST, CATALOG):
        shelf.write(file, "\ufeff" + shelf.read(file))
    assert not shelf.rules()
    shelf.write(HOOKS, "\ufeff" + shelf.read(HOOKS))
    assert shelf.rules() == {"json"}
