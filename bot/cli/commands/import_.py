import gc
from pathlib import Path

import click

from bot.cli import options


@click.command("import")
@click.argument("files", nargs=-1, required=True, type=options.FILE)
@options.db
@options.config
def command(files: tuple[Path, ...], db_path: Path, config_path: Path | None) -> None:
    """Load stars, follows and repositories from files.

    FILES are CSV or JSON Lines, plain or gzipped, with the columns user and repo (stars), user and
    follows, or repo and facts about it. They may also be github-to-sqlite databases, or the files
    of GitHub's 2009 contest. If one of them has a fault, nothing is stored.
    """
    from bot.importing import import_files
    from bot.settings import load_settings
    from storage.database import connect

    # Rows hold no cycles, and searching them for some would take a sixth of the time.
    gc.disable()
    click.get_current_context().call_on_close(gc.enable)
    excluded = load_settings(config_path).exclude_people
    with connect(db_path) as db:
        imported = import_files(db, files, excluded=excluded)
    click.echo(imported.summary(), err=True)
