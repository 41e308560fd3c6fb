import itertools
import subprocess
from pathlib import Path

from hookkit.monitor import Loop
from hookkit.testing import PluginRunner

PLUGIN = Path(__file__).parents[1]


# TODO(template): test your own events, and that nothing is said without one.
def test_each_change_is_told_once(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(PLUGIN / "scripts")
    from my_new_monitor.main import StatusWatch

    watch = StatusWatch(str(tmp_path / "data"), str(tmp_path))
    loop = Loop(watch, clock=itertools.count(step=60).__next__)
    (tmp_path / "status.txt").write_text("building")
    assert not list(loop.step())
    (tmp_path / "status.txt").write_text("failed")
    (line,) = loop.step()
    assert "the status is now «failed»" in line
    assert not list(loop.step())


def test_it_starts_with_only_its_own_folder(tmp_path):
    runner = PluginRunner(PLUGIN, home=tmp_path)
    launcher = [runner.python, "-I", "-S", PLUGIN / "scripts/run.py"]
    env = runner.environment(tmp_path)
    assert subprocess.call([*launcher, "check-config", tmp_path], env=env) == 0
