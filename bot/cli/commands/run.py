from typing import Any

import click

from bot.cli import options


@click.command()
@options.user
@options.repo
@options.budget
@click.option("--dry-run", is_flag=True, help="Print the next digest, but post and record nothing.")
@click.option("--force", is_flag=True, help="Make a digest even if this period has had one.")
@options.digest_format
@options.db
@options.config
def command(**given: Any) -> None:
    """Collect, rank, and post or print a digest."""
    from bot.cli.online import perform_at_terminal
    from bot.run.steps import run

    perform_at_terminal(run, **given)
