"""A small marketplace with one hand-written hook and one monitor, and ways to edit it."""

import json
import os

import pytest

from hookshelf.validate import check_marketplace

GUARD = '''\
#!/usr/bin/env python3
"""Refuse a shell command that carries the marker word."""

import json
import os
import sys


def main() -> int:
    try:
        event = json.load(sys.stdin)
    except ValueError:
        return 0
    marker = os.environ.get("CLAUDE_PLUGIN_OPTION_MARKER") or "DO_NOT_RUN"
    if marker in event.get("tool_input", {}).get("command", ""):
        sys.stderr.write(f"This command is marked {marker}.\\n")
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
'''
WATCH = """\
#!/usr/bin/env python3
import sys
import time
from pathlib import Path

while True:
    if Path("BUILD_FAILED").exists():
        sys.stdout.write("The build failed.\\n")
        sys.stdout.flush()
    time.sleep(5)
"""
HANDLER = {
    "type": "command",
    "command": "python3",
    "args": ["${CLAUDE_PLUGIN_ROOT}/scripts/sample_guard.py"],
    "timeout": 10,
}
MONITOR = {
    "name": "sample-watch",
    "command": '"${CLAUDE_PLUGIN_ROOT}"/scripts/sample_watch.py',
    "description": "Failed builds",
}
MARKER = {"type": "string", "title": "Marker", "description": "A word.", "default": "DO_NOT_RUN"}
FOLDERS = ("hooks/sample-guard", "monitors/sample-watch")
SECTIONS = ("What it does", "What it does not do", "Install", "Options", "Test it", "Disable")


class Shelf:
    def __init__(self, root):
        self.root = root
        entries = [{"name": os.path.basename(f), "source": f"./{f}"} for f in FOLDERS]
        catalog = {"name": "hookshelf", "owner": {"name": "Tests"}, "plugins": entries}
        self.write(".claude-plugin/marketplace.json", catalog)
        self.write("README.md", "".join(f"| [it]({folder}) | A sample. |\n" for folder in FOLDERS))
        about = {"version": "1.0.0", "description": "A sample."}
        guard, watch = FOLDERS
        options = {"userConfig": {"marker": MARKER}}
        self.write(
            f"{guard}/.claude-plugin/plugin.json", {"name": "sample-guard"} | about | options
        )
        self.write(f"{watch}/.claude-plugin/plugin.json", {"name": "sample-watch"} | about)
        hooks = {"PreToolUse": [{"matcher": "Bash", "hooks": [HANDLER]}]}
        self.write(f"{guard}/hooks/hooks.json", {"hooks": hooks})
        self.write(f"{watch}/monitors/monitors.json", [MONITOR])
        self.write(f"{guard}/scripts/sample_guard.py", GUARD).chmod(0o755)
        self.write(f"{watch}/scripts/sample_watch.py", WATCH).chmod(0o755)
        self.write_readmes()

    def write(self, file, text):
        path = self.root / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes((text if isinstance(text, str) else json.dumps(text, indent=2)).encode())
        return path

    def read(self, file):
        return (self.root / file).read_bytes().decode()

    def replace(self, file, old, new):
        assert old in self.read(file)
        self.write(file, self.read(file).replace(old, new))

    def set(self, file, at, value):
        self._edit(file, at, lambda holder, key: holder.__setitem__(key, value))

    def unset(self, file, at):
        self._edit(file, at, lambda holder, key: holder.pop(key))

    def rename(self, file, at, to):
        self._edit(file, at, lambda holder, key: holder.update({to: holder.pop(key)}))

    def clone(self, file, at):
        self._edit(file, at, lambda holder, key: holder.insert(key, holder[key]))

    def chmod(self, file, mode):
        (self.root / file).chmod(int(mode, 8))

    def move(self, file, to):
        os.renames(self.root / file, self.root / to)

    def write_readmes(self):
        """So that a mistake is not caught merely because the README has drifted."""
        sections = "".join(f"## {name}\n\nText.\n\n" for name in SECTIONS)
        hooks = self.root / FOLDERS[0] / "hooks/hooks.json"
        block = hooks.read_text("utf-8-sig") if hooks.exists() else "{}"
        block = block.replace("${CLAUDE_PLUGIN_ROOT}", "/path/to/it")
        for folder in FOLDERS:
            self.write(
                f"{folder}/README.md", f"{sections}## Manual install\n```json\n{block}\n```\n"
            )

    def findings(self):
        return [finding for finding in check_marketplace(self.root) if finding.level != "notice"]

    def rules(self):
        self.write_readmes()
        return {finding.rule for finding in self.findings()}

    def _edit(self, file, at, change):
        holder = document = json.loads(self.read(file))
        *steps, last = at.split("/")[1:]
        for step in steps:
            holder = holder[_key(holder, step)]
        change(holder, _key(holder, last))
        self.write(file, document)


def _key(holder, step):
    if step.startswith("@"):
        return [item["name"] for item in holder].index(step[1:])
    return int(step) if isinstance(holder, list) else step


@pytest.fixture
def shelf(tmp_path):
    return Shelf(tmp_path.resolve() / "shelf")
