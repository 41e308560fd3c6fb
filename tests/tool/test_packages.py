"""The package, installed outside the checkout."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def pip(*arguments):
    offline = ["-q", "--no-deps", "--no-build-isolation", "--no-index"]
    subprocess.run([sys.executable, "-m", "pip", *arguments, *offline], check=True)


@pytest.mark.host
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_tool_carries_the_marketplace(tmp_path, source):
    site, home, project = (tmp_path / name for name in ("site", "home", "project"))
    home.mkdir()
    project.mkdir()
    if source == "wheel":
        pip("wheel", ROOT, "--wheel-dir", tmp_path)
        pip("install", *tmp_path.glob("*.whl"), "--no-compile", "--target", site)
    elif (ROOT / ".git").exists():
        pip("install", f"git+{ROOT.as_uri()}", "--no-compile", "--target", site)
    else:
        pytest.skip("not a git checkout")

    def hookshelf(*arguments):
        env = {"PATH": os.environ["PATH"], "HOME": str(home), "PYTHONPATH": str(site)}
        done = subprocess.run(
            [site / "bin/hookshelf", *arguments],
            cwd=project,
            env=env,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    bundled = site / "hookshelf/bundled"
    assert f"/plugin marketplace add {bundled}" in hookshelf("list")
    assert "Your work is intact" in hookshelf("demo", "git-guardrails")
    assert "git status" in hookshelf("try", "git-guardrails", "--bash", "git status")
    assert hookshelf("doctor", "--json").startswith("{")
    hookshelf("validate", "--strict", bundled / "hooks/git-guardrails")

    (project / ".claude-plugin").mkdir()
    (project / ".claude-plugin/marketplace.json").write_text(
        '{"name": "theirs", "owner": {"name": "Their team"}, "plugins": []}'
    )
    assert "their-guard@theirs" in hookshelf("new", "hook", "their-guard")
    hookshelf("validate", ".")
    assert (site / "hookkit/py.typed").exists()
