from typing import Any

import click

from bot.cli import options


@click.command()
@options.user
@options.budget
@options.db
@options.config
def command(**given: Any) -> None:
    """Collect stars from GitHub, and nothing more."""
    from bot.cli.online import perform_at_terminal
    from bot.run.steps import sync

    perform_at_terminal(sync, **given)
