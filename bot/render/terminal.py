"""A digest as a table. Everything is a rich Text, so that nobody's words are read as markup."""

from collections.abc import Sequence
from datetime import date

from rich import box
from rich.console import Group, RenderableType
from rich.style import Style
from rich.table import Column, Table
from rich.text import Text

from bot.digest import Digest, Entry
from bot.github.host import server_url
from bot.render import text
from bot.text import plain
from recommender.model import Pick, Verdict


def digest_view(digest: Digest) -> Group:
    parts: list[RenderableType] = [Text(digest.title, "bold")]
    parts += (Text(plain(note), "yellow") for note in digest.notes)
    for heading, entries in digest.sections():
        parts += Text(f"\n{heading}", "bold magenta"), _table(entries, digest.day, digest.server)
    if digest.footer:
        parts.append(Text(f"\n{plain(digest.footer)}", "dim"))
    return Group(*parts)


def picks_view(picks: Sequence[Pick], today: date) -> Table:
    return _table([Entry.of(pick) for pick in picks], today, server_url())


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


def verdict_view(name: str, verdict: Verdict) -> Group:
    parts: list[RenderableType] = [
        Text.assemble((name, "bold cyan"), f": {plain(verdict.summary)}")
    ]
    if pick := verdict.pick:
        parts += (Text(plain(reason.text), "green") for reason in pick.reasons)
        table = Table("Term", Column("Adds", justify="right"), box=box.SIMPLE_HEAD)
        for term, value in text.score_sheet(pick):
            table.add_row(Text(term), value)
        parts.append(table)
    return Group(*parts)
