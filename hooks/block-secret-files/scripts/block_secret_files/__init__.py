"""Keeps secrets from the model, whichever tool Claude uses."""

NAME = "block-secret-files"
