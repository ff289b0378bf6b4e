"""A digest as a table. Everything is a rich Text, so that nobody's words are read as markup."""

from collections.abc import Iterator, Sequence
from datetime import date

from rich import box
from rich.console import Group, RenderableType
from rich.style import Style
from rich.table import Column, Table
from rich.text import Text

from bot.digest import Digest, Entry
from bot.questions.answer import Answer
from bot.render import text
from bot.text import plain


def digest_view(digest: Digest) -> Group:
    parts: list[RenderableType] = [Text(digest.title, "bold")]
    parts += (Text(plain(note), "yellow") for note in digest.notes)
    for heading, entries in digest.sections():
        parts += Text(f"\n{heading}", "bold magenta"), _table(entries, digest.day, digest.server)
    if digest.footer:
        parts.append(Text(f"\n{plain(digest.footer)}", "dim"))
    return Group(*parts)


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


def answer_views(answer: Answer, frame: Digest) -> Iterator[tuple[RenderableType, bool]]:
    """Each part but the notes, and whether to wrap it. Sentences are left whole, for grep."""
    if answer.title:
        yield Text(plain(answer.title), "bold"), False
    if answer.entries:
        yield _table(answer.entries, frame.day, frame.server), True
    for item in answer.items:
        yield Text(plain(item.name), Style(color="cyan", bold=True, link=item.url or None)), False
        for reason in item.reasons:
            yield Text(f"  {plain(reason.text)}"), False
    if answer.table:
        (labels, figures), *rows = answer.table
        table = Table(labels, Column(figures, justify="right"), box=box.SIMPLE_HEAD)
        for label, figure in rows:
            table.add_row(Text(plain(label)), Text(figure))
        yield table, True
