"""Print what bot.render returns."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import click

from bot.digest import Digest
from bot.questions.answer import Answer
from bot.render.formats import as_format
from bot.text import plain

if TYPE_CHECKING:
    from rich.console import RenderableType

WIDEST = 110


def show(laid_out: "RenderableType", *, wrap: bool = True) -> None:
    """Print something from bot.render.terminal. Without `wrap`, long lines are left whole."""
    from rich.console import Console

    console = Console()
    console.width = min(console.width, WIDEST)
    console.print(laid_out, soft_wrap=not wrap)


def print_digests(
    digests: Sequence[Digest], format_name: str, contest_numbers: Mapping[str, str] = {}
) -> None:
    if format_name == "table":
        from bot.render.terminal import digest_view

        for digest in digests:
            show(digest_view(digest))
    else:
        click.echo(as_format(digests, format_name, contest_numbers), nl=False)


def print_answer(answer: Answer, frame: Digest, format_name: str, question: str) -> None:
    from bot.render.answers import answer_as_json, answer_as_markdown

    if format_name == "markdown":
        click.echo(answer_as_markdown(answer, frame))
        return
    if format_name == "jsonl":
        click.echo(answer_as_json(answer, frame, question))
    else:
        from bot.render.terminal import answer_views

        for view, wrap in answer_views(answer, frame):
            show(view, wrap=wrap)
    for note in answer.notes:
        click.echo(plain(note), err=True)
