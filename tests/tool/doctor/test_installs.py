"""Homes that the real Claude Code set up."""

import pytest

from hookshelf.host import bash
from hookshelf.marketplace import Marketplace, bundled_root


def loaded_by_host(host):
    with host.session() as session:
        session.prompt("Hello")
    start = next(event for event in session.events if event.get("subtype") == "init")
    return {p["source"]: p["path"] for p in start["plugins"] if p["path"] != "builtin"}


def loaded_by_doctor(doctor):
    return {plugin["id"]: plugin["folder"] for plugin in doctor()["plugins"] if plugin["enabled"]}


def snapshot(root):
    return {path: path.stat().st_mtime_ns for path in root.rglob("*")}


def test_every_plugin_passes_its_probe_and_nothing_changes(host, doctor):
    plugins = Marketplace(bundled_root()).plugins()
    for plugin in plugins:
        host.install(plugin.name, via_git=True)
    host.write(".claude/hookify.rm.md", "---\nevent: bash\npattern: rm\n---\nCareful.\n")
    before = snapshot(host.root)
    report = doctor()
    assert snapshot(host.root) == before
    assert [f for f in report["findings"] if f["rule"] not in ("program", "slow-shim")] == []
    assert {probe["plugin"]: probe["passed"] for probe in report["probes"]} == {
        f"{p.name}@hookshelf": True for p in plugins if (p.folder / "probe.json").exists()
    }
    listed = {(hook["origin"], hook["event"]) for hook in report["hooks"] if hook["runs"]}
    assert {("git-guardrails@hookshelf", "PreToolUse"), ("ci-watch@hookshelf", "monitor")} < listed


def test_scopes_and_places_agree_with_the_host(host, doctor, stranger):
    host.sh("git init -q; mkdir ../other")
    host.install("context-check", via_git=True)
    root = stranger("acme", "shared", "mine", "overruled", "kept-as-skill")
    host.claude("plugin", "install", "shared@acme", "--scope", "project")
    host.claude("plugin", "install", "mine@acme", "--scope", "local")
    host.claude("plugin", "install", "overruled@acme")
    host.claude("plugin", "disable", "overruled@acme", "--scope", "local")
    host.sh(f"cd ../other; '{host.binary}' plugin install hook-rules@hookshelf --scope project")
    host.sh(f"mkdir ~/.claude/skills; cp -r '{root}/kept-as-skill' ~/.claude/skills")
    assert len(loaded := loaded_by_doctor(doctor)) == 4
    assert loaded == loaded_by_host(host)
    (off,) = doctor.findings()
    assert (off["rule"], off["level"]) == ("plugin-off", "notice")
    doctor.follow(off)
    assert "overruled@acme" in loaded_by_doctor(doctor)


def test_fixes_for_a_plugin_that_is_off_or_missing_work(host, doctor):
    host.install("project-checks", via_git=True, enable=False)
    host.project_settings(enabledPlugins={"context-check@hookshelf": True})
    found = doctor.findings()
    assert {(f["rule"], f["level"]) for f in found} == {
        ("plugin-off", "warning"),
        ("plugin-missing", "error"),
    }
    for finding in found:
        doctor.follow(finding)
    assert doctor.findings() == []
    host.sh("rm -r ~/.claude/plugins/cache/hookshelf/context-check")
    (missing,) = doctor.findings()
    doctor.follow(missing)
    assert doctor.findings() == []


def test_a_marketplace_on_disk_needs_no_install(host, doctor, stranger):
    stranger("acme", "tool")
    host.project_settings(enabledPlugins={"tool@acme": True})
    assert loaded_by_doctor(doctor) == loaded_by_host(host) != {}


def guard(event, **handler):
    return {"hooks": {event: [{"hooks": [{"type": "command", **handler}]}]}}


@pytest.mark.parametrize(
    ("settings", "ignored"),
    [
        (guard("PreToolUse"), True),
        (guard("Stop"), False),
        (guard("PreToolUse", command="true", timout=5), False),
        ({"disableAllHooks": "true"}, True),
        ({"statusLine": {"command": "true"}}, True),
        ({"statusLine": "true"}, True),
        ({"permissions": {"allow": "Bash(ls)"}}, True),
        ({"permissions": {"defaultMode": "accept-edits"}}, True),
        ({"cleanupPeriodDays": "30"}, True),
        ({"permissions": {"allow": [1], "new": 1}, "env": {"A": 1}, "attribution": False}, False),
        (guard("PreToolUse", command="true")["hooks"], True),
        (guard("Stop", command="true")["hooks"], False),
        ({"hook": guard("PreToolUse", command="true")["hooks"]}, True),
        ({"hooks": guard("PreToolUse", command="true")}, True),
        ({"hooks": [{"event": "Stop", "command": "true"}]}, True),
        ({"hooks": {"PreToolUse": None}}, False),
    ],
)
def test_a_settings_file_that_the_host_drops(host, doctor, stranger, settings, ignored):
    stranger("acme", "tool")
    host.user_settings(enabledPlugins={"tool@acme": True}, **settings)
    assert bool(doctor.findings("settings-ignored")) is ignored
    assert loaded_by_doctor(doctor) == loaded_by_host(host)


def test_a_broken_file_is_the_only_finding(host, doctor):
    host.install("git-guardrails")
    file = host.home / ".claude/settings.json"
    file.write_text(file.read_text().rstrip().removesuffix("}") + ",}")
    assert [finding["rule"] for finding in doctor.findings()] == ["json"]


def test_a_misspelt_or_moved_marketplace(host, doctor, stranger):
    root = stranger("acme-tools", "tool")
    host.user_settings(enabledPlugins={"tool@acme-tolos": True})
    assert [finding["fix"] for finding in doctor.findings()] == ["Did you mean `tool@acme-tools`?"]
    moved = root.rename(host.root / "moved")
    for enabled, rule in ((False, "marketplace"), (True, "plugin-missing")):
        host.user_settings(enabledPlugins={"tool@acme-tools": enabled})
        (finding,) = doctor.findings()
        assert (finding["rule"], "marketplace add" in finding["fix"]) == (rule, True)
    host.claude("plugin", "marketplace", "add", moved)
    assert doctor.findings() == []


def test_options_that_do_not_reach_the_plugin(host, doctor):
    plugin = host.install("context-check")
    for config, levels in (
        ({"options": {"warn_percent": 50}, "mcpServers": {}, "newer": 1}, []),
        ({"options": {"warn_precent": 50}}, ["error"]),
        ({"options": {"colour": "red"}}, ["warning"]),
        ({"warn_percent": 50}, ["error"]),
    ):
        host.user_settings(pluginConfigs={plugin: config})
        assert [finding["level"] for finding in doctor.findings()] == levels
    host.user_settings(pluginConfigs={})
    host.project_settings(pluginConfigs={plugin: {"options": {"warn_percent": 50}}})
    assert [finding["rule"] for finding in doctor.findings()] == ["option"]


def test_the_offer_to_switch_adds_the_marketplace_first(host, doctor, stranger):
    stranger("aiops-hooks", "log-watch")
    host.claude("plugin", "install", "log-watch@aiops-hooks")
    for _ in ("add", "install"):
        doctor.follow(*doctor.findings("successor"))
    assert "log-watch@hookshelf" in loaded_by_host(host)


def test_a_borrowed_name_is_never_run(host, doctor, stranger):
    stranger("hookshelf", "git-guardrails")
    host.claude("plugin", "install", "git-guardrails@hookshelf")
    report = doctor()
    assert report["probes"] == []
    assert "other-code" in [finding["rule"] for finding in report["findings"]]
    assert not (host.home / "ran").exists()
    host.run("Go", bash("true"))
    assert (host.home / "ran").exists()


def test_bad_options_and_config_files_are_placed(host, doctor):
    host.user_settings(
        pluginConfigs={host.install("context-check"): {"options": {"warn_percent": 500}}}
    )
    host.install("project-checks")
    host.write(".claude/project-checks.json", '{\n"timout": 5}')
    option, config = doctor.findings("config")
    assert option["file"] == str(host.home / ".claude/settings.json")
    assert "warn_percent" in option["problem"]
    assert (config["file"], config["line"]) == (f"{host.project}/.claude/project-checks.json", 2)


def test_switching_from_aiops_and_hookify(host, doctor, stranger):
    stranger("aiops-hooks", "ci-watch", "project-checks", "git-guardrails")
    stranger("elsewhere", "hookify")
    old = ["ci-watch@aiops-hooks", "project-checks@aiops-hooks", "hookify@elsewhere"]
    host.user_settings(
        enabledPlugins=dict.fromkeys([*old, "git-guardrails@aiops-hooks"], True),
        pluginConfigs={old[1]: {"options": {"trusted_roots": ["/a b", "/c"]}}},
    )
    host.write(host.home / ".claude/plugins/data/ci-watch-aiops-hooks/ci-watch.json", "{}")
    host.claude("plugin", "install", old[0])
    for name in ("ci-watch", "project-checks", "hook-rules"):
        host.install(name)
    rules = ("carry-over", "predecessor", "successor")
    found = doctor.findings(*rules)
    assert not (host.home / "ran").exists()
    assert sorted(f["rule"] for f in found) == [
        *["carry-over"] * 2,
        *["predecessor"] * 3,
        "successor",
    ]
    for finding in sorted(found, key=lambda finding: finding["rule"])[:-1]:
        doctor.follow(finding)
    assert [finding["rule"] for finding in doctor.findings(*rules)] == ["successor"]
    assert (host.data_folder("ci-watch") / "ci-watch.json").exists()
    options = host.user_settings()["pluginConfigs"]["project-checks@hookshelf"]["options"]
    assert options == {"trusted_roots": "/a b,/c"}


def test_installed_and_by_hand_is_twice(host, doctor):
    host.install("git-guardrails")
    host.user_settings(hooks=doctor.install_by_hand("git-guardrails"))
    (twice,) = doctor.findings()
    assert (twice["rule"], twice["level"]) == ("twice", "warning")


@pytest.mark.parametrize(("second", "level", "runs"), [("sh", "notice", 1), ("bash", "warning", 2)])
def test_a_hook_in_two_files_runs_as_often_as_doctor_says(host, doctor, second, level, runs):
    script = host.write("count.sh", "echo ran >> count\n")
    host.user_settings(**guard("PreToolUse", command=f"sh {script}"))
    host.project_settings(**guard("PreToolUse", command=f"{second} {script}"))
    assert [finding["level"] for finding in doctor.findings("twice")] == [level]
    host.run("Go", bash("true"))
    assert host.sh("cat count").split() == ["ran"] * runs
