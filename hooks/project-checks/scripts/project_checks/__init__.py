"""Formats and lints the files that Claude changes, with the project's own tools."""

NAME = "project-checks"
