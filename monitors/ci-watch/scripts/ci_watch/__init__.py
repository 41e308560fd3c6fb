"""Tells Claude how GitHub Actions went for the pushed commit of the current branch."""
