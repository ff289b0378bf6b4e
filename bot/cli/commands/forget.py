from pathlib import Path

import click

from bot.cli import options


@click.command()
@click.argument("login", type=options.LOGIN)
@options.db
@options.config
def command(login: str, db_path: Path, config_path: Path | None) -> None:
    """Erase a person from the database and from digests' files."""
    from bot.delivery.erasure import erase
    from bot.settings import load_settings
    from storage.database import connect
    from storage.locking import damaged_copies

    settings = load_settings(config_path)
    with connect(db_path, create=False) as db:
        said = erase(db, settings, login) or [f"Nothing is stored about {login}."]
    if copies := damaged_copies(db_path):
        said.append(f"Damaged copies may still hold them: delete {', '.join(map(str, copies))}.")
    if login.lower() not in map(str.lower, settings.exclude_people):
        said.append(f'To keep them out, add "{login}" to exclude_people in the settings.')
    click.echo("\n".join(said), err=True)
