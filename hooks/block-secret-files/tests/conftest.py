import subprocess
import sys
from pathlib import Path

import pytest

from hookkit.testing import PluginRunner

PLUGIN = Path(__file__).parent.parent
DATA = PLUGIN / "tests/data"


@pytest.fixture(scope="session")
def build_fixture():
    """Builds one of data/*.sh in `home`/project."""

    def build(name, home):
        (home / "project").mkdir(parents=True, exist_ok=True)
        env = PluginRunner(PLUGIN, home).environment(home / "project")
        env["PATH"] = f"{Path(sys.executable).parent}:{env['PATH']}"
        script = ["bash", "-e", DATA / f"{name}.sh"]
        subprocess.run(script, cwd=home / "project", env=env, check=True, capture_output=True)
        return home

    return build


@pytest.fixture(scope="session")
def fixture_homes(tmp_path_factory, build_fixture):
    names = ("secrets-web", "secrets-home", "secrets-none", "secrets-stacks")
    return {name: build_fixture(name, tmp_path_factory.mktemp("built")) for name in names}


@pytest.fixture
def enter(monkeypatch, tmp_path):
    """Gives this process the environment of a hook in `home`/project."""

    def enter_home(home):
        for name, value in PluginRunner(PLUGIN, home).environment(home / "project").items():
            monkeypatch.setenv(name, value)
        monkeypatch.setenv("CLAUDE_PLUGIN_DATA", str(tmp_path / "data"))
        return home / "project"

    return enter_home


class Place:
    """A project in a home folder, and the plugin as a process."""

    def __init__(self, home):
        self.home = home
        self.project = home / "project"
        self.project.mkdir(parents=True)
        self.runner = PluginRunner(PLUGIN, home)

    def write(self, name, content):
        path = self.project / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path


@pytest.fixture
def place(tmp_path, enter):
    made = Place(tmp_path / "home")
    enter(made.home)
    return made
