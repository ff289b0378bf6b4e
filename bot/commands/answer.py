from typing import Any

import click

from bot.commands import options


@click.command()
@options.user
@options.repo
@options.db
@options.config
def command(**given: Any) -> None:
    """Read ticks, and answer /nextstar comments."""
    from bot.commands.online import perform_at_terminal
    from bot.cycle import answer

    perform_at_terminal(answer, **given)
