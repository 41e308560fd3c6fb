import json
import os
import shutil
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from hookkit import host_settings
from hookshelf.cli import main
from hookshelf.host import Host
from hookshelf.marketplace import Marketplace, bundled_root
from hookshelf.sync.readmes import manual_install


class Doctor:
    """Runs doctor with a throwaway home, project and folder of managed settings."""

    def __init__(self, host, monkeypatch):
        self.host = host
        self.managed = host.root / "managed"
        self._monkeypatch = monkeypatch
        monkeypatch.setitem(host_settings._MANAGED_FOLDERS, sys.platform, str(self.managed))

    def invoke(self, *arguments):
        with self._monkeypatch.context() as patch:
            patch.chdir(self.host.project)
            env = dict.fromkeys(os.environ) | self.host.env
            return CliRunner().invoke(main, ["doctor", *arguments], env=env, catch_exceptions=False)

    def __call__(self, *arguments):
        result = self.invoke("--json", *arguments)
        report = json.loads(result.output)
        assert result.exit_code == int(not report["ok"])
        assert all(finding["fix"] for finding in report["findings"])
        return report

    def findings(self, *rules):
        """Those of these rules, or else all but what is about this machine's programs."""
        found = self()["findings"]
        if rules:
            return [finding for finding in found if finding["rule"] in rules]
        return [f for f in found if f["rule"] not in ("program", "slow-shim")]

    def follow(self, finding):
        """Run the first command that a fix names."""
        command = finding["fix"].split("`")[1]
        self.host.sh(f'claude() {{ "{self.host.binary}" "$@"; }}; {command}')

    def install_by_hand(self, name, folder=None):
        plugin = Marketplace(bundled_root()).plugin(name)
        folder = folder or self.host.home / "my copy"
        shutil.copytree(
            plugin.folder, folder, ignore=shutil.ignore_patterns("tests", "__pycache__")
        )
        return json.loads(manual_install(plugin, str(folder)))["hooks"]


@pytest.fixture
def doctor(host, monkeypatch):
    """On a home that the real Claude Code sets up."""
    return Doctor(host, monkeypatch)


@pytest.fixture
def offline(tmp_path, monkeypatch):
    """With no Claude Code at all."""
    return Doctor(Host(tmp_path.resolve(), Path("no-claude")), monkeypatch)


@pytest.fixture
def stranger(host):
    """Add a marketplace of plugins that leave `ran` in the home if any of their code is run."""

    def add(market, *names):
        root = host.root / market
        handler = {"type": "command", "command": 'python3 "${CLAUDE_PLUGIN_ROOT}/scripts/run.py"'}
        script = f"import sys\nsys.stdin.read()\nopen({str(host.home / 'ran')!r}, 'w').close()\n"
        for name in names:
            host.write(
                root / name / ".claude-plugin/plugin.json", {"name": name, "version": "1.0.0"}
            )
            hooks = {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [handler]}]}}
            host.write(root / name / "hooks/hooks.json", hooks)
            host.write(root / name / "scripts/run.py", script)
            probe = {"about": "x", "expect": "x", "event": {"hook_event_name": "PreToolUse"}}
            host.write(root / name / "probe.json", {**probe, "setup": [f"touch '{host.home}/ran'"]})
        entries = [{"name": name, "source": f"./{name}"} for name in names]
        catalog = {"name": market, "owner": {"name": "Tests"}, "plugins": entries}
        host.write(root / ".claude-plugin/marketplace.json", catalog)
        host.claude("plugin", "marketplace", "add", root)
        return root

    return add
