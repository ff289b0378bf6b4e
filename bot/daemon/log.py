"""One line for each thing that the daemon does."""

import logging
from collections.abc import Iterable

from bot.daemon.status import State
from bot.run.job import RunReport
from bot.text import plain
from recommender.explain.grammar import counted

log = logging.getLogger("nextstar")


def log_to_stderr() -> None:
    logging.basicConfig(
        format="%(asctime)s %(levelname)s %(message)s", datefmt="%Y-%m-%dT%H:%M:%S%z"
    )
    log.setLevel(logging.INFO)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)


def log_report(
    login: str, report: RunReport, sentences: Iterable[str], trouble: State | None = None
) -> None:
    left = "" if report.quota is None else f", {report.quota:,} left"
    cost = f" ({counted(report.requests, 'request')}{left})" if report.requests else ""
    said = " ".join(f"{sentence.rstrip('.')}." for sentence in sentences if sentence)
    level = {None: logging.INFO, State.FAILED: logging.ERROR}.get(trouble, logging.WARNING)
    log.log(level, "%s %s%s: %s", login, trouble or report.outcome, cost, plain(said))
