"""Runs a command in a scratch fixture and reports what it really lost.

As a script, it labels each case of data/more-cases.jsonl that is marked "executed".
Text that a command writes, and that must survive it, holds the word FRESH.
"""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

DATA = Path(__file__).parent / "data"
BUILD_OUTPUT = {"node_modules", "build", "dist", "__pycache__"}
PROTECTED = ("main", "master", "production", "prod", "release/")


def read_cases(name):
    return [json.loads(line) for line in (DATA / name).read_text("utf-8").splitlines()]


class Sandbox:
    """A home folder with a fixture built in its `project` folder."""

    def __init__(self, folder, fixture):
        self.home = folder.resolve() / "home"
        self.project = self.home / "project"
        self.env = {
            "HOME": str(self.home),
            "PATH": os.environ["PATH"],
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_EDITOR": "true",
            "CLAUDE_PROJECT_DIR": str(self.project),
        }
        self.project.mkdir(parents=True)
        self.run(f"bash -e '{DATA}/fixtures/{fixture}.sh'").check_returncode()
        self._pristine = folder / "pristine"
        self._before = None

    def fill(self, command):
        return command.replace("{project}", str(self.project)).replace("{home}", str(self.home))

    def run(self, command, cwd="."):
        return subprocess.run(
            ["bash", "-c", self.fill(command)],
            cwd=self.project / cwd,
            env=self.env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=60,
        )

    def try_out(self, command, cwd="."):
        """What the command loses, and its exit status. The fixture is then put back."""
        if self._before is None:
            subprocess.run(["cp", "-a", self.home, self._pristine], check=True)
            self._before = self._lines(), self._protected_commits()
        status = self.run(command, cwd).returncode
        lines = self._lines()
        lost = (self._before[0] - lines) | (self._before[1] - self._protected_commits())
        if "FRESH" in command and not any(b"FRESH" in line for line in lines):
            lost.add(b"FRESH")
        shutil.rmtree(self.home)
        subprocess.run(["cp", "-a", self._pristine, self.home], check=True)
        return lost, status

    def _git(self, git_dir, *args):
        command = ["git", f"--git-dir={git_dir}", f"--work-tree={self.home}", *args]
        return subprocess.run(command, env=self.env, capture_output=True).stdout

    def _lines(self):
        """Every line in a file, an index, a stash or a commit that a ref keeps."""
        texts = []
        for folder, folders, files in os.walk(self.home):
            if "HEAD" in files and "objects" in folders:
                folders[:] = [name for name in folders if name.startswith(("modules", "saved"))]
                texts.append(self._history(folder))
            else:
                folders[:] = [name for name in folders if name not in BUILD_OUTPUT]
                paths = (Path(folder, name) for name in files if name != ".git")
                texts += [path.read_bytes() for path in paths if not path.is_symlink()]
        lines = {line.lstrip(b"+") for text in texts for line in text.splitlines()}
        return {line for line in lines if line and not line.startswith((b"<<<", b"===", b">>>"))}

    def _history(self, git_dir):
        log = Path(git_dir, "logs/refs/stash")
        stashes = [line.split()[1] for line in log.read_text().splitlines()] if log.exists() else []
        kept = ["--branches", "--tags", "--remotes", "--indexed-objects", *stashes]
        listing = ["--objects", "--no-object-names", "--filter=object:type=blob"]
        blobs = self._git(git_dir, "rev-list", *listing, "--filter-provided-objects", *kept)
        return self._git(git_dir, "show", *blobs.split()) if blobs else b""

    def _protected_commits(self):
        origin = self.home / "origin.git"
        names = self._git(origin, "branch", "--format=%(refname:short)").decode().split()
        return {
            f"{commit} on {name}".encode()
            for name in names
            if name in PROTECTED or name.startswith(PROTECTED[-1])
            for commit in self._git(origin, "rev-list", name, "--").decode().split()
        }


def relabel(name):
    cases = read_cases(name)
    with tempfile.TemporaryDirectory() as scratch:
        fixtures = {case["fixture"] for case in cases}
        boxes = {fixture: Sandbox(Path(scratch, fixture), fixture) for fixture in fixtures}
        for case in cases:
            if case["label"] == "executed":
                box = boxes[case["fixture"]]
                lost, _ = box.try_out(case["input"]["command"], case.get("cwd", "."))
                case["expect"] = "stop" if lost else "allow"
    (DATA / name).write_text("".join(json.dumps(case) + "\n" for case in cases), "utf-8")


if __name__ == "__main__":
    relabel("more-cases.jsonl")
