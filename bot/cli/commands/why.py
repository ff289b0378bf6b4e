from datetime import date
from pathlib import Path

import click

from bot.cli import options


@click.command()
@click.argument("name", type=options.REPO, metavar="OWNER/NAME")
@options.user
@options.goal
@options.as_of
@click.option("--method", help="One of `nextstar methods`.")
@click.option("--context", help="A [contexts.NAME] table of the settings.")
@options.db
@options.config
def command(
    name: str,
    user: str | None,
    goal: str,
    today: date,
    method: str | None,
    context: str | None,
    db_path: Path,
    config_path: Path | None,
) -> None:
    """Explain why a repository is, or is not, picked."""
    from bot.cli.output import show
    from bot.questions.offline import engine_for, reader_of, require_known
    from bot.render.terminal import verdict_view
    from bot.settings import load_settings
    from recommender.model import Goal
    from storage.database import connect

    settings = load_settings(config_path)
    login = settings.login(user)
    with connect(db_path, create=False) as db:
        require_known(db, login)
        preferences = settings.for_user(login).overridden(method=method, context=context)
        reader = reader_of(db, login, preferences, today)
        engine = engine_for(db, login, today, Goal(goal))
        show(verdict_view(name, engine.why(reader, name)), wrap=False)
