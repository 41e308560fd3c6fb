import json
import os
import shutil
import subprocess

import pytest
from click.testing import CliRunner

from hookshelf.cli import main
from hookshelf.marketplace import CATALOG, MANIFEST
from hookshelf.sync import apply

GIT_ENV = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    **{f"GIT_{role}_NAME": "Test" for role in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{role}_EMAIL": "test@example.com" for role in ("AUTHOR", "COMMITTER")},
}


class Branch:
    """A real repository with a small marketplace, on a branch off `main`."""

    def __init__(self, root):
        self.root = root

    def git(self, *arguments):
        env = {**os.environ, **GIT_ENV}
        subprocess.run(["git", *arguments], cwd=self.root, env=env, check=True, capture_output=True)

    def write(self, files):
        """Text, bytes, JSON values, or None to delete."""
        for name, content in files.items():
            text = json.dumps(content, indent=2) if isinstance(content, dict | list) else content
            apply.write({self.root / name: text.encode() if isinstance(text, str) else text})

    def commit(self, files=None):
        self.write(files or {})
        self.git("add", "-A")
        self.git("commit", "--allow-empty", "-m", "Change")

    def rebase_on(self, files):
        """Put these files into the base, and start the branch there."""
        self.commit(files)
        self.git("branch", "-f", "main")

    def check(self, command, base="main"):
        """The exit status and the findings."""
        result = self.run(command, base, "--format", "json")
        return result.exit_code, json.loads(result.output)["findings"]

    def run(self, *arguments):
        return CliRunner().invoke(main, arguments, catch_exceptions=False)


@pytest.fixture(scope="session")
def base_repository(tmp_path_factory):
    base = Branch(tmp_path_factory.mktemp("base"))
    names = ["one", "two"]
    entries = [{"name": name, "source": f"./hooks/{name}"} for name in names]
    rows = "".join(f"| [{name}](hooks/{name}) | It works. |\n" for name in names)
    base.write({CATALOG: {"name": "lab", "plugins": entries}, "README.md": f"## Hooks\n\n{rows}"})
    base.write({"src/hookkit/__init__.py": "import os\n"})
    for name in [*names, "_template"]:
        files = {
            MANIFEST: {"name": name, "version": "1.9.0"},
            "README.md": f"# {name}\n",
            "scripts/hook.py": f"print('{name}')\n",
            "tests/test_it.py": f"def test_{name}(): ...\n",
            "vendor/hookkit/__init__.py": "import os\n",
        }
        base.write({f"hooks/{name}/{path}": content for path, content in files.items()})
    base.git("init", "-b", "main")
    base.commit()
    base.git("checkout", "-b", "topic")
    return base.root


@pytest.fixture
def branch(base_repository, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(base_repository, tmp_path / "clone"))
    return Branch(tmp_path / "clone")
