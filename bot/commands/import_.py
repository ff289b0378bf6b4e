from pathlib import Path

import click

from bot.commands import options


@click.command("import")
@click.argument("files", nargs=-1, required=True, type=options.FILE)
@options.db
@options.config
def command(files: tuple[Path, ...], db_path: Path, config_path: Path | None) -> None:
    """Load stars, follows and repositories from files."""
    from bot.importing import import_files
    from storage.database import connect

    with connect(db_path) as db:
        imported = import_files(db, files)
    click.echo(imported.counts, err=True)
