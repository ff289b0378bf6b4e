from pathlib import Path

import click

from bot.cli import options


@click.command()
@click.argument("words", nargs=-1)
@options.user
@options.db
@options.config
@click.pass_context
def command(
    context: click.Context,
    words: tuple[str, ...],
    user: str | None,
    db_path: Path,
    config_path: Path | None,
) -> None:
    """Steer your picks, or list what you have said.

    \b
    nextstar feedback                      list it all
    nextstar feedback like owner/name      also: know, dislike
    nextstar feedback more rust
    nextstar feedback mute topic:crypto    also: language:php, owner:acme, owner/name
    nextstar feedback pause 4w             and: resume
    nextstar feedback undo topic:crypto    take back what you said about something
    """
    from bot import clock
    from bot.feedback import commands
    from bot.questions.offline import require_known
    from bot.settings import load_settings
    from storage.database import connect
    from storage.feedback import remarks

    login = load_settings(config_path).login(user)
    said = " ".join(words).removeprefix(commands.PREFIX)
    order = None if said in ("", "list") else commands.parse(said, clock.today())
    if order and order.verb == "help":
        click.echo(context.get_help())
        return
    if order and order.verb in commands.QUESTIONS:
        raise click.UsageError(
            f"That is a command of its own: nextstar {order.verb} {order.target}"
        )
    with connect(db_path, create=False) as db:
        require_known(db, login)
        if order:
            click.echo(commands.obey_now(db, login, "terminal", order))
            return
        in_force = remarks(db, login)
    for remark in in_force:
        click.echo(
            f"{remark.day}  {remark.action:<8}{remark.target}  ({remark.source.partition(':')[0]})"
        )
    if not in_force:
        click.echo(f"{login} has given no feedback yet.", err=True)
