"""One line for each thing that the daemon does."""

import logging
import traceback
from collections.abc import Iterable
from pathlib import Path

from bot.errors import UserError
from bot.run.job import Outcome, RunReport
from bot.text import plain
from recommender.explain.grammar import counted
from storage.errors import StorageError

log = logging.getLogger("nextstar")


def log_to_stderr() -> None:
    logging.basicConfig(
        format="%(asctime)s %(levelname)s %(message)s", datefmt="%Y-%m-%dT%H:%M:%S%z"
    )
    log.setLevel(logging.INFO)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)


def log_report(login: str, report: RunReport, remarks: Iterable[str] = ()) -> None:
    left = "" if report.quota is None else f", {report.quota:,} left"
    cost = f" ({counted(report.requests, 'request')}{left})" if report.requests else ""
    message = report.message or "The digest is on the page."
    sentences = (f"{sentence.rstrip('.')}." for sentence in (message, *remarks) if sentence)
    level = logging.ERROR if report.outcome is Outcome.FAILED else logging.INFO
    log.log(level, "%s %s%s: %s", login, report.outcome, cost, plain(" ".join(sentences)))


def explained(error: Exception) -> str:
    if isinstance(error, UserError | StorageError):
        return str(error)
    # Not the error's own text, which might quote a token.
    frame = traceback.extract_tb(error.__traceback__)[-1]
    place = f"{Path(frame.filename).name}, line {frame.lineno}"
    return f"nextstar has a bug: {type(error).__name__} in {place}. Please report it."
