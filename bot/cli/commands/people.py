from datetime import date
from pathlib import Path

import click

from bot.cli import options


@click.command()
@options.user
@options.limit
@options.as_of
@options.db
@options.config
def command(
    user: str | None, limit: int, today: date, db_path: Path, config_path: Path | None
) -> None:
    """Show people to work with, offline."""
    from bot.questions.offline import require_known
    from bot.settings import load_settings
    from bot.text import plain
    from recommender.data.corpus import Corpus
    from recommender.subjects.people import colleagues
    from storage.database import connect
    from storage.feedback import load_feedback
    from storage.snapshots import load_snapshot

    settings = load_settings(config_path)
    login = settings.login(user)
    with connect(db_path, create=False) as db:
        require_known(db, login)
        muted = load_feedback(db, login, today).muted_owners
        corpus = Corpus(load_snapshot(db, [login]), today)
    found = colleagues(corpus, login, limit, without={*muted, *settings.exclude_people})
    for colleague in found:
        click.secho(plain(colleague.login), bold=True)
        for reason in colleague.reasons:
            click.echo(f"  {plain(reason.text)}")
    if not found:
        click.echo(
            f"Nobody here shares a repository with {login}. `nextstar sync --user {login}` reads"
            " more people.",
            err=True,
        )
