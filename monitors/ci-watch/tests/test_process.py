"""The plugin as a process, from its own folder."""

import subprocess
from pathlib import Path

from hookkit.testing import plugin_python

COMMAND = [plugin_python(), "-I", "-S", str(Path(__file__).parents[1] / "scripts/run.py")]


def test_it_prints_in_a_c_locale_and_ends_when_its_reader_goes(
    project, github, tmp_path, monkeypatch
):
    monkeypatch.setenv("LC_ALL", "C")
    project.git("checkout", "-qb", "größe")
    github.fail_job(github.start(project.push()), "error: größe ✗")
    arguments = [*COMMAND, tmp_path / "missing", project.folder]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as monitor:
        assert "«error: größe ✗»" in monitor.stdout.readline().decode()
        monitor.stdout.close()
        assert (monitor.stderr.read(), monitor.wait()) == (b"", 0)


def test_check_config_names_the_line_and_the_fix(tmp_path):
    (tmp_path / "ci-watch.json").write_text('{\n"idleSecond": 30}')
    env = {"CLAUDE_PLUGIN_DATA": str(tmp_path)}
    done = subprocess.run([*COMMAND, "check-config", "."], env=env, capture_output=True, text=True)
    assert done.returncode == 1
    assert 'ci-watch.json:2: "idleSecond" is not a setting; write "idleSeconds"' in done.stdout
