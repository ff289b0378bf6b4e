from pathlib import Path

import click

from bot.cli import options
from bot.errors import UserError


@click.command()
@click.argument("login", type=options.LOGIN)
@click.option(
    "--revoke", is_flag=True, help="End their link, its sessions and their feed's address."
)
@options.db
@options.config
def command(login: str, revoke: bool, db_path: Path, config_path: Path | None) -> None:
    """Print the link that signs a member in to their own pages."""
    from bot.settings import load_settings
    from bot.web import keys
    from storage import memos
    from storage.database import connect

    settings = load_settings(config_path)
    named = {name.lower() for name in (settings.user, *settings.users) if name}
    with connect(db_path) as db:
        served_at = memos.recall(db, keys.ADDRESS)
        is_member = login.lower() in named or keys.stored_grant(db, login)
        if (named or served_at) and not is_member:
            raise UserError(
                f"{login} gets no digests from this daemon. Check the spelling, or give --config"
                f" a file with a [users.{login}] table."
            )
        if revoke:
            keys.revoke(db, login)
            click.echo(f"Revoked the link and the feed address of {login}.", err=True)
            return
        keys.invite(db, settings.login(login))
        page = settings.daemon
        address = page.url or served_at or keys.local_address(page.host, page.port)
        click.echo(keys.Keys(db_path).link(db, login, address))
    click.echo(f"Whoever has this link is {login} on the page, until you --revoke it.", err=True)
    if not page.url:
        click.echo("If they reach the page at another address, set url in [daemon].", err=True)
