"""A model of the repositories that a command reaches. Only the model ever changes."""
