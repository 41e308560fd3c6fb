"""The one error that the tool expects."""

import click


class HookshelfError(click.ClickException):
    """Something that the user can put right. The message names the cause and the fix."""
