"""Reads the user's words. Every table is in lower case and without apostrophes."""
