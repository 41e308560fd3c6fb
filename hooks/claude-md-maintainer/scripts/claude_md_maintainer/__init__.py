"""Keeps CLAUDE.md true and small."""

PLUGIN = "claude-md-maintainer"
