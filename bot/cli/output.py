"""Print what bot.render returns."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import click

from bot.digest import Digest
from bot.render.formats import as_format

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
