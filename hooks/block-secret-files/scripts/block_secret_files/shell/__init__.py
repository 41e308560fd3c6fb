"""Judges a command line by following the secret files and their values through it."""
