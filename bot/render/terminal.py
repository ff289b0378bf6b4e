"""A digest as a table. Everything is a rich Text, so that nobody's words are read as markup."""

from collections.abc import Sequence
from datetime import date

from rich import box
from rich.console import Console, Group
from rich.style import Style
from rich.table import Column, Table
from rich.text import Text

from bot.digest import Digest, Entry, server_url
from bot.render import text
from recommender.model import Pick, Verdict

WIDEST = 110


def _console() -> Console:
    console = Console()
    console.width = min(console.width, WIDEST)
    return console


def print_digest(digest: Digest) -> None:
    console = _console()
    console.print(Text(digest.title, "bold"))
    for note in digest.notes:
        console.print(Text(text.plain(note), "yellow"))
    for heading, entries in digest.sections():
        console.print(Text(f"\n{heading}", "bold magenta"))
        console.print(_table(entries, digest.day, digest.server))
    if digest.footer:
        console.print(Text(f"\n{text.plain(digest.footer)}", "dim"))


def print_picks(picks: Sequence[Pick], today: date) -> None:
    entries = [Entry.of(pick) for pick in picks]
    _console().print(_table(entries, today, server_url()))


def _table(entries: Sequence[Entry], today: date, server: str) -> Table:
    table = Table(
        box=box.HORIZONTALS, border_style="dim", show_header=False, show_lines=True, expand=True
    )
    table.add_column(justify="right", style="dim", no_wrap=True)
    table.add_column(ratio=1, overflow="fold")
    for rank, entry in enumerate(entries, 1):
        url = entry.url(server)
        name = Text.assemble((text.headline(entry), Style(color="cyan", bold=True, link=url)))
        if entry.label:
            name.append(f"  {entry.label}", "yellow")
        lines = (
            name,
            Text(text.summary(entry)),
            Text(text.facts(entry.repo, today), "dim"),
            Text(text.reasons(entry), "green"),
            Text(url if entry.issue else "", "dim"),
        )
        table.add_row(str(rank), Group(*filter(None, lines)))
    return table


def print_verdict(name: str, verdict: Verdict) -> None:
    console = _console()
    console.print(
        Text.assemble((name, "bold cyan"), f": {text.plain(verdict.summary)}"), soft_wrap=True
    )
    if pick := verdict.pick:
        for reason in pick.reasons:
            console.print(Text(text.plain(reason.text), "green"))
        table = Table("Term", Column("Adds", justify="right"), box=box.SIMPLE_HEAD)
        for term, value in text.score_sheet(pick):
            table.add_row(Text(term), value)
        console.print(table)
