"""A branch as a pull request would show it, read from git alone: none of its code runs."""
