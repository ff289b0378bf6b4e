"""Digests as HTML and Atom, from templates that escape every value."""

from collections.abc import Sequence
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from bot.digest import Digest
from bot.render import text


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("bot.render"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals["text"] = text
    return environment


def as_html(digests: Sequence[Digest]) -> str:
    return templates().get_template("digest.html").render(digests=digests)


def as_atom(digests: Sequence[Digest]) -> str:
    """One feed entry a digest. There must be at least one."""
    return templates().get_template("feed.xml").render(digests=digests)
