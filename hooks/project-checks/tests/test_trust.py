import json

import pytest

MARK = "open('ran', 'w')"


def ran(project):
    return (project.root / "ran").exists()


@pytest.mark.parametrize(
    ("roots", "trusted"),
    [
        ("/elsewhere,{root}", True),
        ("/elsewhere:{root}/", True),
        ("/elsewhere\n{parent}", True),
        ('["/elsewhere", "{root}"]', True),
        ("{parent}/a,link,/elsewhere", True),
        ("{parent}/my", False),
        ("{root}/sub", False),
        (".", False),
        ("", False),
    ],
)
def test_code_runs_only_under_a_trusted_root(project, roots, trusted):
    (project.root.parent / "a,link").symlink_to(project.root)
    project.command(MARK)
    project.options["trusted_roots"] = roots.format(root=project.root, parent=project.root.parent)
    project.write("a.py", "x\n")
    assert ran(project) is trusted


def test_a_project_cannot_trust_itself_and_the_user_hears_once(project):
    project.command(MARK, trustedRoots=[str(project.root)])
    project.options = {}
    assert "trusted_roots" in project.write("a.py", "x\n").to_user
    assert not project.write("b.py", "x\n")
    assert not ran(project)


def test_the_list_in_the_users_own_file_counts(project):
    project.command(MARK)
    project.options = {}
    file = project.runner.home / ".claude/project-checks.json"
    file.parent.mkdir(parents=True)
    file.write_text(json.dumps({"trustedRoots": [str(project.root)]}))
    project.write("a.py", "x\n")
    assert ran(project)


def test_a_link_out_of_the_trusted_folder_is_not_followed(ruff):
    outside = ruff.root.parent / "outside.py"
    (ruff.root / "a.py").symlink_to(outside)
    ruff.write("a.py", "x=1\n")
    assert outside.read_text() == "x=1\n"


@pytest.mark.parametrize("option", ["skipped_roots", "skipped_tools"])
def test_a_personal_opt_out(ruff, option):
    ruff.options[option] = str(ruff.root) if option == "skipped_roots" else "ruff"
    assert not ruff.write("a.py", "x=y\n")
    assert ruff.text("a.py") == "x=y\n"


@pytest.mark.parametrize("settings", [{"enabled": False}, {"skipExtensions": ["PY"]}])
def test_the_project_can_switch_it_off(project, settings):
    project.command(MARK, **settings)
    assert not project.write("a.py", "x\n")
    assert not ran(project)


@pytest.mark.parametrize(
    "text", ['{"enabled": false,}', '{"enabled": "false"}', '{"enable": false}']
)
def test_broken_settings_are_named_and_change_nothing(ruff, text):
    ruff.put(".claude/project-checks.json", text)
    assert "project-checks.json:1" in ruff.write("a.py", "x=1\n").to_user
    assert ruff.text("a.py") == "x=1\n"
    assert ruff.run("check-config", ".").returncode == 1


@pytest.mark.parametrize("stdin", [b"", b'{"hook_event_name": "Post', b"[]"])
def test_a_broken_payload_is_reported(project, stdin):
    event = {"hook_event_name": "Stop", "cwd": str(project.root)}
    assert "failed" in project.runner.send(event, stdin=stdin).to_user


@pytest.mark.parametrize(
    "tool_input", [None, {"file_path": 1}, {"file_path": "\0"}, {"command": []}]
)
def test_a_mistyped_call_is_no_edit(project, tool_input):
    assert not project.send("PostToolUse", tool_input=tool_input)


@pytest.mark.parametrize("as_saved", [lambda root: [root], "/elsewhere,{}".format])
def test_a_dry_run_sees_the_options_that_the_host_saved(ruff, as_saved):
    (link := ruff.root.parent / "Acme, Inc").symlink_to(ruff.root)
    saved = {"project-checks@hookshelf": {"options": {"trusted_roots": as_saved(str(link))}}}
    ruff.options["trusted_roots"] = ""
    ruff.put(".claude/settings.json", {"pluginConfigs": saved})
    assert "add it to trusted_roots" in ruff.run("--dry-run", "a.py").stdout
    ruff.put(ruff.runner.home / ".claude/settings.json", {"pluginConfigs": saved})
    assert "because of ruff.toml" in ruff.run("--dry-run", "a.py").stdout
