"""Tells a lesson from the rest of a session: corrections, retried commands and searches."""
