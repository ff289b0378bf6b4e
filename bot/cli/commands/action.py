from pathlib import Path
from typing import Any

import click

from bot.cli import options


@click.command(hidden=True)
@click.option("--user", envvar="INPUT_USER", type=options.LOGIN)
@click.option("--repo", envvar="INPUT_REPO", type=options.REPO)
@click.option("--config", envvar=["INPUT_CONFIG", "NEXTSTAR_CONFIG"], type=options.FILE)
@click.option("--budget", envvar="INPUT_BUDGET", type=click.IntRange(min=1))
@click.option("--force", envvar="INPUT_FORCE", type=bool, default=False)
@click.option("--dry-run", envvar="INPUT_DRY_RUN", type=bool, default=False)
@click.option("--doctor", envvar="INPUT_DOCTOR", type=bool, default=False)
@options.db
def command(config: Path | None, **inputs: Any) -> None:
    """The step that action.yml runs. Its inputs arrive in the environment."""
    from bot.action.step import step

    if not step(config, **inputs):
        raise SystemExit(1)
