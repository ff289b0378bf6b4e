from datetime import date
from pathlib import Path
from typing import Any

import click

from bot.cli import options
from bot.errors import UserError


@click.command()
@click.argument("name", type=options.REPO, metavar="OWNER/NAME")
@click.option("--smaller", is_flag=True, help="With half its stars or fewer.")
@click.option("--bigger", is_flag=True, help="With twice its stars or more.")
@click.option("--newer", is_flag=True, help="Created after it.")
@click.option("--more-active", is_flag=True, help="Pushed to more recently.")
@click.option("--language", default="", help="Written in this language.")
@click.option("--other-language", is_flag=True, help="Written in any other language.")
@click.option("--user", type=options.LOGIN, help="Apply this person's settings and mutes.")
@options.limit
@options.as_of
@click.option(
    "--format",
    "format_name",
    type=click.Choice(["table", "jsonl"]),
    default="table",
    help="How to print. By default, a table.",
)
@options.db
@options.config
def command(
    name: str,
    user: str | None,
    limit: int,
    today: date,
    format_name: str,
    db_path: Path,
    config_path: Path | None,
    **critique: Any,
) -> None:
    """Show repositories like this one, offline."""
    from bot.cli.output import print_digests, show
    from bot.digest import Digest, Entry
    from bot.questions.offline import reader_of, require_known
    from bot.render.terminal import picks_view
    from bot.render.text import left_out
    from bot.settings import load_settings
    from bot.text import plain
    from recommender.data.corpus import Corpus
    from recommender.search.similar import Critique, similar
    from storage.database import connect
    from storage.snapshots import load_snapshot

    if critique["smaller"] and critique["bigger"]:
        raise click.UsageError("Give --smaller or --bigger, not both.")
    settings = load_settings(config_path)
    login = user or settings.user
    with connect(db_path, create=False) as db:
        if user:
            require_known(db, settings.login(user))
        reader = reader_of(db, login, settings.for_user(login), today)
        corpus = Corpus(load_snapshot(db, [login]), today)
    if corpus.catalog.find(name) is None:
        raise UserError(
            f"{name} is not in this database. Check the spelling, or star it and run"
            " `nextstar sync`."
        )
    ranking = similar(corpus, name, reader, limit, Critique(**critique))
    if format_name == "jsonl":
        print_digests([Digest(login, today, stars=tuple(map(Entry.of, ranking.picks)))], "jsonl")
    elif ranking.picks:
        show(picks_view(ranking.picks, today))
    if ranking.left_out:
        click.echo(left_out(ranking.left_out), err=True)
    if ranking.advice:
        click.echo(plain(ranking.advice), err=True)
