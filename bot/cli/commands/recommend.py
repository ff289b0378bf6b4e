from datetime import date
from pathlib import Path

import click

from bot.cli import options


@click.command()
@options.user
@click.option("--users-file", type=options.FILE, help="Recommend to each login in this file.")
@options.goal
@options.limit
@options.as_of
@click.option("--method", help="One of `nextstar methods`.")
@click.option("--context", help="One of the contexts named in the settings.")
@click.option("--adventure", type=click.FloatRange(0, 1), help="From 0 (famous) to 1 (obscure).")
@click.option("--interest", "interests", multiple=True, help="A language or topic. Repeatable.")
@options.format_name
@options.db
@options.config
def command(
    user: str | None,
    users_file: Path | None,
    goal: str,
    limit: int,
    today: date,
    format_name: str | None,
    db_path: Path,
    config_path: Path | None,
    **overrides: object,
) -> None:
    """Show picks from the database, offline."""

    from bot.cli.output import print_digests
    from bot.questions.offline import rank_for
    from bot.settings import load_settings
    from recommender.model import Goal
    from storage.database import connect

    if user and users_file:
        raise click.UsageError("Give --user or --users-file, not both.")
    settings = load_settings(config_path)
    if users_file:
        from bot.cli.users_file import read_logins

        logins = read_logins(users_file)
    else:
        logins = [settings.login(user)]
    preferences = {login: settings.for_user(login).overridden(**overrides) for login in logins}
    with connect(db_path, create=False) as db:
        digests = rank_for(db, preferences, Goal(goal), limit, today)
        numbers = {}
        if format_name == "contest":
            from storage.imports import contest_numbers

            numbers = contest_numbers(db)
    print_digests(digests, format_name or "table", numbers)
