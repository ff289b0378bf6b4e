"""Notice new comments cheaply: one conditional request a repository, however many share it."""

from contextlib import closing
from datetime import timedelta

from bot import clock
from bot.errors import UserError
from bot.github import shapes
from bot.github.access import Access
from bot.github.budget import Budget
from bot.github.client import ATTEMPTS, Client
from bot.github.credentials import find_access
from bot.github.digest_repo import Post
from bot.github.errors import BadTokenError
from bot.github.limits import RateLimits
from bot.posts import Marker, read_marker

ACCESS_LIFE = timedelta(minutes=50)  # an App's token lasts an hour, and ETags are tied to it
SECONDS_TO_POLL = 5


class CommentPoll:
    def __init__(self, repo: str, limits: RateLimits) -> None:
        self._repo, self._limits = repo, limits
        self._access: Access | None = None
        self._signed_in_at = clock.now()
        self._etag = ""
        self._seen: set[tuple[int, int, str]] = set()

    def poll(self) -> set[int]:
        """GitHub's ids of the readers on whose digests something was said since the last poll."""
        try:
            return self._poll(self._sign_in())
        except BadTokenError:
            self._access = None  # an App or the GitHub CLI may have a new one by the next poll
            raise

    def _poll(self, access: Access) -> set[int]:
        if not access.token:  # their runs say that one is needed
            return set()
        with closing(Client(access, Budget(ATTEMPTS, SECONDS_TO_POLL), self._limits)) as client:
            reply = client.get(
                f"/repos/{self._repo}/issues",
                list[shapes.Issue],
                etag=self._etag,
                state="all",
                sort="updated",
                per_page=100,
            )
        if reply.status == 304:
            return set()
        posts = {(p.id, p.comments, p.updated): p for p in map(Post.parse, reply.body)}
        changed = (post for state, post in posts.items() if state not in self._seen)
        markers = [_claimed_marker(post) for post in changed if post.comments]
        self._etag, self._seen = reply.headers.get("etag", ""), set(posts)
        return {marker.user for marker in markers if marker}

    def _sign_in(self) -> Access:
        if self._access is None or clock.now() - self._signed_in_at > ACCESS_LIFE:
            self._access, self._signed_in_at = find_access(self._repo), clock.now()
        return self._access


def _claimed_marker(post: Post) -> Marker | None:
    """Anyone can forge one. That costs a few requests, and then its author is checked."""
    try:
        return read_marker(post.body)
    except UserError:
        return None
