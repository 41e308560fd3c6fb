"""The rules for the shape of a pull request."""
