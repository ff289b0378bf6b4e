from typing import Any

import click

from bot.cli import options


@click.command()
@options.user
@options.repo
@options.db
@options.config
def command(**given: Any) -> None:
    """Read ticks, and answer /nextstar comments."""
    from bot.cli.online import perform_at_terminal
    from bot.run.steps import answer

    perform_at_terminal(answer, **given)
