"""Answer `/nextstar` comments between runs."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from bot.daemon.backoff import Backoff
from bot.daemon.comment_poll import CommentPoll
from bot.daemon.current_run import CurrentRun
from bot.daemon.log import explained, log, log_report
from bot.daemon.members import Member
from bot.run import steps
from bot.run.job import Outcome
from storage.database import connect
from storage.errors import DatabaseInUseError
from storage.people import find_reader

RETRY_MINUTES = 5, 20, 60


class Comments:
    def __init__(self, members: Sequence[Member], db_path: Path, current: CurrentRun) -> None:
        self._members, self._db_path, self._current = members, db_path, current
        repos = filter(None, (member.job.destination for member in members))
        self._polls = {repo: CommentPoll(repo) for repo in repos}
        self._unanswered: set[str] = set()
        self.failures = Backoff(
            *RETRY_MINUTES
        )  # by repository for a poll, and by login for an answer

    def answer_new(self) -> None:
        for repo in self._polls:
            self._attempt(repo, partial(self._poll, repo))
        for member in self._members:
            if member.login in self._unanswered:
                self._attempt(member.login, partial(self._answer, member))

    def _attempt(self, key: str, task: Callable[[], None]) -> None:
        if self.failures.is_waiting(key):
            return
        try:
            task()
        except DatabaseInUseError:
            return
        except Exception as error:  # one repository's trouble, or one member's, is no one else's
            message = f"Comments go unanswered. {explained(error)}"
            if self.failures.add(key, message):
                log.error("%s: %s", key, message)
        else:
            self.failures.pop(key, None)

    def _poll(self, repo: str) -> None:
        with connect(self._db_path) as db:
            logins = (member.login for member in self._members if member.job.destination == repo)
            readers = {who.id: login for login in logins if (who := find_reader(db, login))}
        if readers:
            self._unanswered |= {readers[n] for n in self._polls[repo].poll() if n in readers}

    def _answer(self, member: Member) -> None:
        with self._current.serving(member.login):
            report = self._current.perform(member.job, steps.answer)
        if not report.owes_replies:
            self._unanswered.remove(member.login)
        if report.outcome is not Outcome.IDLE:
            log_report(member.login, report)
