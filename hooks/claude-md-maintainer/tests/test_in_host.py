import re
import time
from pathlib import Path

from hookshelf.host import bash

INBOX = ".claude/claude-md-inbox.md"


def entries(host):
    path = host.project / INBOX
    return re.findall(r"(?m)^- \[.*", path.read_text()) if path.exists() else []


def test_a_session_leaves_its_lessons_and_nothing_else(host):
    host.install("claude-md-maintainer", {"remind_at": "3"}, via_git=True)
    host.write("tools/runchecks", "#!/bin/sh\necho fine\n")
    host.write(".claude/commands/style.md", "no, use tabs")
    host.sh("chmod +x tools/runchecks; git init; git add .; git commit -m First")
    searches = [bash(f"grep -{flags} TaxRate .") for flags in ("r", "rn", "rl")]
    with host.session() as session:
        session.prompt("Run the checks", bash("runchecks"), bash("tools/runchecks"), *searches)
        session.prompt("/style")
        session.prompt("login is not working")
        session.prompt("no, use pnpm")
    assert entries(host) == [
        "- [command] `tools/runchecks` works here; `runchecks` failed first",
        "- [repeated search] looked for `TaxRate` 3 times",
        "- [correction] no, use pnpm",
    ]
    [reminder] = session.record.messages
    assert "3 entries wait" in reminder
    assert not session.record.sent("entries wait")
    assert not session.record.hook_errors
    assert not host.sh("git status --short")


def test_the_reason_typed_into_a_permission_prompt(host):
    host.install("claude-md-maintainer")
    host.permission_mode = "default"
    with host.terminal() as terminal:
        terminal.prompt("Make a file", bash("touch made"), "I see.")
        terminal.wait_for_screen("Do you want to proceed?")

        def no_is_selected():
            if re.search("\u276f \\d\\. No", terminal.screen):
                return True
            terminal.type("\x1b[B")
            time.sleep(0.4)
            return False

        terminal.wait_until(no_is_selected)
        terminal.type("\t")
        terminal.wait_until(lambda: "tab to amend" not in terminal.screen.lower())
        terminal.type("scratch files go under tmp")
        terminal.wait_for_screen("scratch files go under tmp")
        terminal.type("\r")
        terminal.wait_until(lambda: entries(host))
    assert entries(host) == ["- [correction] scratch files go under tmp (rejected `touch made`)"]


def test_the_skill_runs_the_audit_without_asking(host):
    host.install("claude-md-maintainer", via_git=True)
    host.permission_mode = "default"
    host.write("CLAUDE.md", "Start in `src/gone.py`.\n")
    with host.session() as session:
        skill = "/claude-md-maintainer:claude-md-maintainer"
        text = session.prompt(skill).requests[0].text
        [command] = set(re.findall(r"python3 -I -S .* audit \.", text))
        record = session.prompt(skill, bash(command))
    assert "CLAUDE.md:1: `src/gone.py` does not exist" in record.results[0].text


def test_a_linked_skill_finds_the_audit(host):
    link = host.home / ".claude/skills/claude-md-maintainer"
    link.parent.mkdir(parents=True, exist_ok=True)
    link.symlink_to(Path(__file__).parents[1] / "skills/claude-md-maintainer")
    text = host.run("/claude-md-maintainer").requests[0].text
    [command] = set(re.findall(r"python3 -I -S .* audit \.", text))
    assert "There is no CLAUDE.md" in host.sh(command)
