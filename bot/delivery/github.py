"""A digest as a new issue, or as a comment on one standing issue."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeVar

from bot.digest import Digest
from bot.errors import UserError
from bot.feedback.inbox import Inbox
from bot.github.digest_repo import Post
from bot.github.errors import StoppedError, UnconfirmedWriteError
from bot.posts import Marker, digest_body, digest_marker
from bot.run.context import RunContext

LOOKS_AFTER = 3, 10  # seconds; a write that timed out may still be on its way
THREAD_TEXT = (
    "Each digest arrives as a comment here. Closing this issue only hides it: to stop the digests,"
    " comment `/nextstar pause 4w`."
)
Written = TypeVar("Written", Post, Post | None)


class GitHubChannel:
    can_check = True

    def __init__(self, visit: RunContext, inbox: Inbox, tell: Callable[[str], None]) -> None:
        self._visit, self._inbox, self._board, self._tell = visit, inbox, inbox.board, tell
        self.name = inbox.channel

    def send(self, digest: Digest) -> str:
        person = self._visit.person
        marker, body = digest_marker(digest, person), digest_body(digest, person)
        if self._visit.settings.deliver.github == "issue":
            post = self._open(digest.title, marker, body)
        else:
            post = self._comment(marker, body) or self._comment_on_new_thread(marker, body)
        self._inbox.wrote(post)
        if post.author == person.id:
            self._tell(
                "GitHub does not notify you of what your own token posts. To hear of new digests,"
                " use the Action's token, a GitHub App, or e-mail or chat (deliver.notify)."
            )
        return post.url

    def tidy(self) -> None:
        """Leave only the latest digest open."""
        seen = self._inbox.seen
        for issue in sorted(seen.open - {seen.newest}):
            with suppress(UnconfirmedWriteError, StoppedError):  # the next run closes it
                self._board.close(issue)
                seen.open.remove(issue)
        self._inbox.save()

    def _open(self, title: str, marker: Marker, body: str) -> Post:
        board, seen, login = self._board, self._inbox.seen, self._visit.login
        if not (seen.newest or seen.thread):
            board.create_label()
        post = self._once(
            marker,
            lambda: board.open_issue(title, body, login),
            lambda: board.issues(login, seen.since),
        )
        if not post.assigned:
            self._tell(f"{login} could not be assigned in {board.name}, so may not be notified.")
        self._inbox.notice(post, marker)
        self._inbox.save()
        return post

    def _comment(self, marker: Marker, body: str) -> Post | None:
        board, thread = self._board, self._inbox.seen.thread
        if not thread:
            return None
        return self._once(
            marker, lambda: board.comment(thread, body), lambda: board.comments(thread) or ()
        )

    def _comment_on_new_thread(self, marker: Marker, body: str) -> Post:
        # Its key tells it from an earlier standing issue, which is full or locked.
        thread = Marker("thread", marker.user, marker.key)
        self._open(f"nextstar picks for {self._visit.login}", thread, thread.above(THREAD_TEXT))
        if post := self._comment(marker, body):
            return post
        raise UserError(f"The standing issue in {self._board.name} takes no comments.")

    def _once(
        self, marker: Marker, write: Callable[[], Written], look: Callable[[], Iterable[Post]]
    ) -> Written:
        """After an unclear answer, write again only when the post is seen not to be there."""
        unsure = StoppedError(
            f"GitHub did not confirm the post to {self._board.name}. The next run checks, and posts"
            " it only if it is missing."
        )
        for _ in range(2):
            try:
                return write()
            except UnconfirmedWriteError:
                for seconds in LOOKS_AFTER:
                    self._visit.budget.wait(seconds, unsure)
                    for post, found in self._inbox.marked(look()):
                        if (found.kind, found.key) == (marker.kind, marker.key):
                            return post
        raise unsure
