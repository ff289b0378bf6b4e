from pathlib import Path
from typing import Any

import click

from bot.cli import options
from bot.errors import UserError


@click.command()
@options.user
@options.repo
@options.budget
@options.db
@options.config
def command(user: str | None, config_path: Path | None, **given: Any) -> None:
    """Check what your token can do, and what a run will cost.

    It writes nothing to GitHub, and fails if a run would. Without --user, it checks the token's
    owner.
    """
    from bot.doctor import examine, token_owner
    from bot.doctor.findings import as_lines, is_fit, verdict
    from bot.run.job import Job
    from bot.settings import load_settings

    settings = load_settings(config_path)
    findings = []
    for finding in examine(
        Job(settings.login(user or settings.user or token_owner()), settings, **given)
    ):
        findings.append(finding)
        click.echo(as_lines(finding))
    if not is_fit(findings):
        raise UserError(verdict(findings))
    click.echo(f"\n{verdict(findings)}")
