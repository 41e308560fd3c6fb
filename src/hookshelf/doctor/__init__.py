"""Answers "are my hooks working?" from the files on disk, without Claude Code."""
