"""Settings, manual installs and programs, with no Claude Code."""

import json
import shutil
import sys

import pytest


def hook(command, event="PreToolUse", **group):
    return {event: [{**group, "hooks": [{"type": "command", "command": command}]}]}


def only_programs(host, **scripts):
    """Make PATH one folder of these scripts, with the real sh."""
    folder = host.root / "bin"
    for name, script in scripts.items():
        host.write(folder / name, f"#!/bin/sh\n{script}\n").chmod(0o755)
    folder.mkdir(exist_ok=True)
    (folder / "sh").symlink_to(shutil.which("sh"))
    host.env["PATH"] = str(folder)


def test_an_empty_home(offline):
    assert offline.findings() == []
    assert offline()["hooks"] == []
    only_programs(offline.host)
    output = offline.invoke().output
    assert output.startswith(f"Project {offline.host.project}\n")
    assert "No hooks or monitors found" in output
    assert "ci-watch" not in output


def test_a_config_folder_that_is_not_there(offline):
    offline.host.env["CLAUDE_CONFIG_DIR"] = str(offline.host.root / "gone")
    assert [finding["rule"] for finding in offline.findings()] == ["config-dir"]


@pytest.mark.parametrize(
    ("in_repository", "folder", "notices"),
    [(True, "web", 1), (True, ".", 0), (False, "web", 0), (False, ".claude", 1)],
)
def test_settings_above_the_project(offline, in_repository, folder, notices):
    offline.host.project_settings(disableAllHooks=True)
    offline.host.sh("mkdir web .git" if in_repository else "mkdir web")
    assert [f["rule"] for f in offline(folder)["findings"]].count("subfolder") == notices


@pytest.mark.parametrize("file", [".claude/hooks.json", ".claude/hooks/hooks.json"])
def test_hooks_in_a_file_that_is_not_read(offline, file):
    offline.host.write(file, {"hooks": hook("true")})
    assert [finding["rule"] for finding in offline.findings()] == ["layout"]
    offline.host.project_settings(hooks=hook("true"))
    assert offline.findings() == []


def test_hooks_are_listed_and_validated_but_not_run(offline):
    host = offline.host
    host.user_settings(hooks=hook(f"touch {host.root}/ran", matcher="Bash"))
    host.project_settings(hooks=hook('"$CLAUDE_PROJECT_DIR"/gone.sh', "Stop"))
    report = offline()
    assert [(h["event"], h["matcher"], h["origin"]) for h in report["hooks"]] == [
        ("PreToolUse", "Bash", "user settings"),
        ("Stop", "", "project settings"),
    ]
    assert [finding["rule"] for finding in offline.findings()] == ["path"]
    assert not (host.root / "ran").exists()


def test_in_the_home_folder_a_hook_is_not_twice(offline):
    offline.host.user_settings(hooks=hook("true"))
    assert len(offline(str(offline.host.home))["hooks"]) == 1


def test_output_holds_no_token_and_no_terminal_sequence(offline):
    token = "ghp_" + "a1B2" * 9
    offline.host.project_settings(hooks=hook(f"notify {token} '\x1b]0;title\x07'"))
    for arguments in (["--json"], []):
        output = offline.invoke(*arguments).output
        assert "notify" in output
        assert token not in output
        assert "\x1b" not in output


@pytest.mark.parametrize(
    ("user", "local", "managed", "running"),
    [
        ({"disableAllHooks": True}, {}, {}, ["managed settings"]),
        (
            {"disableAllHooks": True},
            {"disableAllHooks": False},
            {},
            ["user settings", "managed settings"],
        ),
        ({}, {"disableAllHooks": False}, {"disableAllHooks": True}, []),
        ({}, {}, {"allowManagedHooksOnly": True}, ["managed settings"]),
        ({"allowManagedHooksOnly": True}, {}, {}, ["user settings", "managed settings"]),
    ],
)
def test_switches(offline, user, local, managed, running):
    offline.host.user_settings(hooks=hook("true"), **user)
    offline.host.write(".claude/settings.local.json", local)
    offline.host.write(offline.managed / "managed-settings.json", {"hooks": hook("false")})
    offline.host.write(offline.managed / "managed-settings.d/10-hooks.json", managed)
    assert [h["origin"] for h in offline()["hooks"] if h["runs"]] == running
    assert len(offline.findings("hooks-disabled")) == (len(running) < 2)


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ('\ufeff{\r\n"disableAllHooks": true\r\n}\r\n\r\n', ["hooks-disabled"]),
        ('{\n"disableAllHooks": true,}', ["json"]),
        ("", []),
        ("[]", ["settings-ignored"]),
        ('{"enabledPlugins": {"a@b": true, "a": true}}', ["plugin-missing"] * 2),
        ('{"enabledPlugins": {"a@b": false, "c@builtin": true}}', []),
    ],
)
def test_files_as_people_save_them(offline, text, rules):
    offline.host.write(".claude/settings.json", text)
    assert [finding["rule"] for finding in offline.findings()] == rules


@pytest.mark.parametrize("record", [None, 1, [], [1], [{"installPath": "\0", "projectPath": 2}]])
def test_damaged_records(offline, record):
    host = offline.host
    host.user_settings(enabledPlugins={"a@b": True})
    host.write(host.home / ".claude/plugins/installed_plugins.json", {"plugins": {"a@b": record}})
    host.write(host.home / ".claude/plugins/known_marketplaces.json", {"b": record})
    assert [finding["rule"] for finding in offline.findings()] == ["plugin-missing"]


def test_a_manual_install_is_probed(offline):
    offline.host.user_settings(hooks=offline.install_by_hand("git-guardrails"))
    result = offline.invoke()
    assert result.exit_code == 0
    assert "git-guardrails (manual install)  deny" in result.output
    assert not list(offline.host.home.rglob("__pycache__"))


def test_manual_installs_have_their_config_checked(offline):
    host = offline.host
    hooks = offline.install_by_hand("context-check")
    del hooks["UserPromptSubmit"]
    host.user_settings(hooks=hooks)
    host.write(host.home / ".claude/hookshelf/context-check/options.json", {"warn_precent": 5})
    host.write(host.home / ".claude/hookshelf/log-watch/log-watch.json", "{,}")
    rules = [finding["rule"] for finding in offline.findings()]
    assert rules == ["config", "config", "incomplete-install"]


@pytest.mark.parametrize(
    ("changed", "rule"),
    [
        ("scripts/run.py", "other-code"),
        ("scripts/json.py", "other-code"),
        ("vendor/hookkit/run.py", "other-code"),
        ("scripts/git_guardrails/__pycache__/main.py", None),
        ("probe.json", None),
    ],
)
def test_a_repository_cannot_pass_its_code_off_as_ours(offline, changed, rule):
    host = offline.host
    host.project_settings(hooks=offline.install_by_hand("git-guardrails", host.project / "copy"))
    code = f"open({str(host.root / 'ran')!r}, 'w')"
    probe = json.loads((host.project / "copy/probe.json").read_bytes())
    probe["setup"] = [f"touch {host.root}/ran"]
    host.write(f"copy/{changed}", probe if changed == "probe.json" else code)
    host.write("python3", f"#!/bin/sh\ntouch {host.root}/ran\n").chmod(0o755)
    host.env["PATH"] = f".:{host.env['PATH']}"
    assert [finding["rule"] for finding in offline.findings()] == ([rule] if rule else [])
    assert not (host.root / "ran").exists()


def test_another_version_is_named(offline):
    host = offline.host
    host.user_settings(hooks=offline.install_by_hand("git-guardrails"))
    host.write(host.home / "my copy/.claude-plugin/plugin.json", {"version": "0.9.0"})
    host.write(host.home / "my copy/scripts/old.py", "")
    (finding,) = offline.findings()
    assert (finding["rule"], finding["level"]) == ("other-version", "notice")


@pytest.mark.parametrize(
    ("scripts", "faults"),
    [
        ({}, ["python3 is not on PATH", "git is not on PATH"]),
        (
            {"python3": "echo 3.7.17", "git": "echo git version 2.9.5"},
            ["python3 is only version 3.7.17", "git is only version 2.9.5"],
        ),
        (
            {"python3": "exit 127", "git": "echo git version 2.40.1.windows.1"},
            ["python3 does not start"],
        ),
    ],
)
def test_missing_or_old_programs(offline, scripts, faults):
    offline.host.user_settings(hooks=offline.install_by_hand("git-guardrails"))
    only_programs(offline.host, **scripts)
    found = offline.findings("program")
    errors = {f["problem"].partition(",")[0] for f in found if f["level"] == "error"}
    assert errors == set(faults)
    assert len(found) == len(faults)


@pytest.mark.parametrize(
    ("command", "missing"),
    [
        ("node -e 1", ["node"]),
        ("A=1 afplay a.aiff &", ["afplay"]),
        ('cd "$CLAUDE_PROJECT_DIR" && uv run ruff', ["uv"]),
        ("jq -r .path | xargs prettier --write", ["jq", "prettier"]),
        ("command -v ruby && ruby -v", []),
        ("afplay a.aiff || true", []),
        ("if [ -d /System ]; then afplay a.aiff; fi", []),
        (". ./env; ruff check", []),
        ("PATH=/opt/bin ruff check", []),
        ("sh -lc 'ruff check'", []),
        ("echo no >&2; exit 2", []),
    ],
)
def test_the_programs_of_other_hooks_are_looked_for(offline, command, missing):
    offline.host.user_settings(hooks=hook(command))
    only_programs(offline.host)
    errors = [f for f in offline.findings("program") if f["level"] == "error"]
    assert [finding["problem"].split("`")[1] for finding in errors] == missing


def test_the_path_of_the_env_setting_counts(offline):
    host = offline.host
    host.write("tools/mine", "").chmod(0o755)
    host.user_settings(
        hooks=hook("mine") | hook("sh", "Stop"), env={"PATH": f"{host.project}/tools"}
    )
    assert [finding["problem"].split("`")[1] for finding in offline.findings("program")] == ["sh"]


def test_a_slow_shim(offline):
    only_programs(
        offline.host, python3=f'{shutil.which("sleep")} 0.5; exec "{sys.executable}" "$@"'
    )
    assert len(offline.findings("slow-shim")) == 1


def test_a_probe_fails_when_git_does(offline):
    offline.host.user_settings(hooks=offline.install_by_hand("git-guardrails"))
    broken = offline.host.write("../bin/git", "#!/bin/sh\necho git version 2.40.0\n")
    broken.chmod(0o755)
    offline.host.env["PATH"] = f"{broken.parent}:{offline.host.env['PATH']}"
    report = offline()
    assert [probe["verdict"] for probe in report["probes"]] == ["FAILED"]
    assert not report["ok"]
