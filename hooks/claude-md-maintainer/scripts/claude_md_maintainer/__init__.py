"""Keeps CLAUDE.md true and small."""

PLUGIN = "claude-md-maintainer"
INBOX = ".claude/claude-md-inbox.md"
