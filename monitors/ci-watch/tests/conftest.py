import os
import runpy
import subprocess
import tempfile
from pathlib import Path
from unittest import mock

import pytest

from ci_watch.watch import CiWatch
from hookkit.monitor import Loop

# Tests are imported without their folder on sys.path.
STAND_IN = runpy.run_path(str(Path(__file__).with_name("stand_in.py")))


class Project:
    """A clone of acme/shop. What it pushes goes to a bare repository beside it."""

    def __init__(self, folder):
        self.folder = folder
        (folder / ".github/workflows").mkdir(parents=True)
        (folder / ".github/workflows/tests.yml").write_text("on: push\n")
        self.git("init", "-qb", "main")
        self.add_remote("origin", "git@github.com:acme/shop.git")

    def git(self, *arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        return subprocess.check_output(
            ["git", *identity, *arguments], cwd=self.folder, text=True
        ).strip()

    def add_remote(self, name, address):
        bare = self.folder.with_name(f"{name}.git")
        self.git("init", "-q", "--bare", bare)
        self.git("remote", "add", name, address)
        self.git("config", f"remote.{name}.pushurl", bare)

    def commit(self, message="A change"):
        self.git("commit", "-q", "--allow-empty", "-m", message)
        return self.git("rev-parse", "HEAD")

    def push(self, remote="origin", refspec="HEAD", message="A change"):
        commit = self.commit(message)
        self.git("push", "-q", remote, refspec)
        return commit


class Watcher:
    """The monitor in its real loop, on a clock that the test moves."""

    def __init__(self, data, project):
        self.config = data / "ci-watch.json"
        self._now = 0
        self._loop = Loop(CiWatch(str(data), str(project)), clock=lambda: self._now)

    def after(self, *pauses):
        """What it prints at the end of each of these pauses."""
        lines = []
        for pause in pauses:
            self._now += pause
            lines += self._loop.step()
        return lines


@pytest.fixture
def job_log():
    return STAND_IN["job_log"]


@pytest.fixture
def gh(request, real_tool):
    return real_tool(getattr(request, "param", "gh"))


@pytest.fixture
def gh_env(gh, tmp_path):
    with tempfile.TemporaryDirectory(prefix="gh-") as settings:
        (tmp_path / "bin").mkdir()
        (tmp_path / "bin/gh").symlink_to(gh)
        yield {
            "PATH": f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "GH_CONFIG_DIR": settings,
            "GH_TOKEN": "dummy",
            "GH_TELEMETRY": "0",
            "GH_NO_UPDATE_NOTIFIER": "1",
        }


@pytest.fixture
def github(gh_env):
    with STAND_IN["serve"](gh_env["GH_CONFIG_DIR"]) as served:
        yield served


@pytest.fixture
def project(tmp_path, gh_env, github):
    env = {**gh_env, "HOME": str(tmp_path), "GIT_CONFIG_NOSYSTEM": "1"}
    with mock.patch.dict(os.environ, {**env, "GIT_CEILING_DIRECTORIES": str(tmp_path)}, clear=True):
        yield Project(tmp_path / "a project")


@pytest.fixture
def watcher(tmp_path, project):
    return Watcher(tmp_path, project.folder)
