"""Whether a digest can be posted and will be noticed, as far as reading alone can tell."""

from collections.abc import Callable
from urllib.parse import quote

from bot.collect.privacy import guard_private_profile
from bot.doctor.findings import Result, State
from bot.feedback.inbox import Inbox
from bot.github import queries
from bot.github.digest_repo import NEEDS_PERMISSION, DigestRepo, Post
from bot.github.errors import RefusedError
from bot.run.context import RunContext
from bot.run.steps import needs_token

IDLE_RULE = "GitHub turns off a public repository's schedules after 60 days without activity."


def find_board(visit: RunContext, name: str) -> DigestRepo | None:
    """Raises whatever would stop a run before it begins to collect."""
    if name and not visit.client.access.token:
        raise needs_token(name)
    board = DigestRepo(visit.client, name) if name else None
    guard_private_profile(visit, board)
    return board


class Posting:
    def __init__(self, visit: RunContext, board: DigestRepo) -> None:
        self._visit, self._board = visit, board
        self._path = f"/repos/{board.name}"
        self._latest: Post | None = None

    def needs(self) -> dict[str, Callable[[], Result]]:
        return {"Repository": self._repository, "Posting": self._permission}

    def comforts(self) -> dict[str, Callable[[], Result]]:
        return {
            "Notifications": self._notifications,
            "Ticks": self._ticks,
            "Schedule": self._schedule,
        }

    def _repository(self) -> Result:
        board = self._board
        ours = Inbox(self._visit, board).marked(board.issues(self._visit.login))
        if ours and ours[-1][1].kind == "thread":
            ours += Inbox(self._visit, board).marked(board.comments(ours[-1][0].issue) or ())
        self._latest = next((post for post, mark in reversed(ours) if mark.kind == "digest"), None)
        last = f"The last digest is of {self._latest.day}." if self._latest else "No digest yet."
        if board.private:
            return State.OK, f"{board.name} is private. {last}"
        return State.WARNING, (
            f"{board.name} is public: anyone can read your digests and ticks. A private repository"
            f" is better. {last}"
        )

    def _permission(self) -> Result:
        # Only classic and OAuth tokens declare what they may do.
        declared = self._visit.client.get(self._path).headers.get("x-oauth-scopes")
        if declared is None:
            return State.UNTRIED, f"Only a post would show if this token may. {NEEDS_PERMISSION}"
        enough = {"repo"} if self._board.private else {"repo", "public_repo"}
        if enough.isdisjoint(declared.replace(",", " ").split()):
            return State.FAILURE, f"The token lacks the {min(enough)} scope. Add it to the token."
        return State.OK, "The token's scopes allow it."

    def _notifications(self) -> Result:
        visit = self._visit
        if visit.account.owns_token:
            return State.WARNING, (
                "GitHub does not notify you of what your own token posts. Use the Action's token,"
                " a GitHub App, or e-mail or chat (deliver.notify)."
            )
        try:
            visit.client.get(f"{self._path}/assignees/{quote(visit.login)}")
        except RefusedError as refusal:
            if refusal.status != 404:
                raise
            return State.WARNING, (
                f"{visit.login} cannot be assigned there, so may not be notified. Make them a"
                " collaborator."
            )
        return State.OK, f"Digests are assigned to {visit.login}, which notifies them."

    def _ticks(self) -> Result:
        if not (self._latest and self._visit.graph):
            return State.UNTRIED, "There is no digest whose edits could be read."
        answer = self._visit.graph.batches.one(queries.REVISIONS, id=self._latest.node_id)
        if answer.problems:
            return State.WARNING, (
                "The last digest's edit history cannot be read, so your ticks cannot be told from"
                " a collaborator's. Steer with `/nextstar` comments."
            )
        return State.OK, "The last digest's edit history, which says who ticked, can be read."

    def _schedule(self) -> Result:
        try:
            listed = self._visit.client.get(f"{self._path}/actions/workflows", per_page=100).body
        except RefusedError:
            listed = {"workflows": []}  # reading them takes a permission that no run needs
        states = {w["state"] for w in listed["workflows"] if "nextstar" in w["path"].lower()}
        rule = "" if self._board.private else IDLE_RULE
        if not states:
            return State.UNTRIED, f"This token sees no workflow named nextstar there. {rule}"
        if "active" not in states:
            return State.WARNING, (
                f"The workflow is off ({min(states)}). Choose Actions > nextstar > Enable workflow."
                f" {rule}"
            )
        return State.OK, f"The workflow is on. {rule}"
