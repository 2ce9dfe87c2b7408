"""The one kind of error that the commands show without a traceback."""

import click


class Refusal(click.ClickException):
    """Something that the user can put right. The message names the cause."""
