"""A question about stars that have never been read offers to read them first."""

import sys
from pathlib import Path

import click

from storage.database import connect
from storage.identity import person_id


def offer_first_sync(login: str, db_path: Path, config_path: Path | None) -> None:
    """Only a person at a terminal is asked. Without a sync, the question fails and says why."""
    if not is_at_terminal():
        return
    if db_path.exists():
        with connect(db_path) as db:
            if person_id(db, login) is not None:
                return
    from bot.run import shares

    offer = (
        f"The stars of {login} have not been read yet. Read them from GitHub now?"
        f" It takes about {shares.SECONDS_WATCHED} seconds at most."
    )
    if click.confirm(offer, default=True, err=True):
        from bot.cli.online import perform_at_terminal
        from bot.run.steps import sync

        perform_at_terminal(sync, login, config_path, db_path=db_path)


def is_at_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))
