"""The `nextstar` command: finds the subcommand, and turns known failures into one message."""

import gc
import os
from importlib import import_module
from typing import Any

import click

from bot.errors import UserError
from storage.errors import StorageError

# In the order that --help lists them: each command, and its module in bot.cli.commands.
COMMANDS = {
    "run": "run",
    "recommend": "recommend",
    "why": "why",
    "similar": "similar",
    "people": "people",
    "feedback": "feedback",
    "sync": "sync",
    "answer": "answer",
    "import": "import_",
    "evaluate": "evaluate",
    "methods": "methods",
    "init": "init",
    "doctor": "doctor",
    "daemon": "daemon",
    "invite": "invite",
    "forget": "forget",
    "demo": "demo",
    "action": "action",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"bot.cli.commands.{COMMANDS[cmd_name]}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (UserError, StorageError) as error:
            raise click.ClickException(str(error)) from error
        except OSError as error:
            if not error.filename:
                raise
            raise click.ClickException(f"Cannot use {error.filename}: {error.strerror}.") from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="nextstar")
def main() -> None:
    """Which GitHub repositories to star next, which issues to take on, and why."""
    # Before NumPy loads. Our matrices are small, and a pool of threads costs more than it saves.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(50_000)  # the default of 700 has it walk every imported module many times
