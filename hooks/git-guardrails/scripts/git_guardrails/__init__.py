"""Stops a shell command that would lose work in a git repository."""
