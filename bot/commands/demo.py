import click

from bot.commands import options


@click.command()
@options.format_name
def command(format_name: str | None) -> None:
    """Show a digest of made-up data, offline."""
    from pathlib import Path
    from tempfile import TemporaryDirectory

    from bot.demo import prepare
    from bot.render.formats import print_digests

    with TemporaryDirectory() as folder:
        print_digests([prepare(Path(folder, "demo.db"))], format_name or "table")
