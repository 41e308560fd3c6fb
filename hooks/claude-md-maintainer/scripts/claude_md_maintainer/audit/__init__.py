"""Finds what instruction files say that is no longer so."""
