from pathlib import Path

import click

from bot.cli import options


@click.command()
@click.argument("login", type=options.LOGIN)
@options.db
@options.config
def command(login: str, db_path: Path, config_path: Path | None) -> None:
    """Erase a person from the database."""
    from bot.settings import load_settings
    from storage.database import connect
    from storage.erasure import forget

    excluded = map(str.lower, load_settings(config_path).exclude_people)
    with connect(db_path, create=False) as db:
        said = f"Erased {login}." if forget(db, login) else f"Nothing is stored about {login}."
    if login.lower() not in excluded:
        said += f' To keep them out, add "{login}" to exclude_people in the settings.'
    click.echo(said, err=True)
