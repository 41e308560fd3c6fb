"""`try`: one call or prompt, put to a plugin in a scratch copy of the user's project."""
