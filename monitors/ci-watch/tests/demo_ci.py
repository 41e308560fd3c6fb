"""The demo's CI: runs the tests of each commit that reaches a bare repository.

Usage: demo_ci.py GH_CONFIG_DIR BARE_REPOSITORY
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from stand_in import serve


def tip(repository):
    command = ["git", "--git-dir", repository, "rev-parse", "--verify", "--quiet", "main"]
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


def run_tests(repository):
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["git", "clone", "--quiet", repository, folder], check=True)
        command = [sys.executable, "-m", "unittest"]
        return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def main(settings, repository):
    Path(settings).mkdir()
    with serve(settings) as github:
        tested = ""
        while True:
            while (commit := tip(repository)) == tested:
                time.sleep(0.1)
            tested, run = commit, github.start(commit)
            # The run lasts until it has been seen, as any real one would.
            while not any(f"/{run['id']}/jobs" in request.path for request in github.requests):
                time.sleep(0.1)
            tests = run_tests(repository)
            if tests.returncode:
                github.fail_job(run, tests.stderr)
            github.finish(run, "failure" if tests.returncode else "success")


if __name__ == "__main__":
    main(*sys.argv[1:])
