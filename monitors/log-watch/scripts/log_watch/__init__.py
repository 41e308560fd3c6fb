"""Tells Claude about new errors in log files."""
