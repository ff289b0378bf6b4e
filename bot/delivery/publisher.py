"""Record a digest, see it through the reader's channels, and say how that went."""

from bot import clock
from bot.compose.checks import still_good
from bot.delivery import Receipt, deliver
from bot.delivery.channel import Channel
from bot.delivery.files import file_channels
from bot.delivery.github import GitHubChannel
from bot.delivery.notify import notify_channels
from bot.digest import Digest
from bot.feedback.inbox import Inbox
from bot.posts import digest_marker
from bot.run.context import RunContext
from bot.run.job import Job, Outcome, RunReport
from recommender.explain.grammar import counted
from storage import digests

TERMINAL = "terminal"  # the channel of last resort
DELIVERING = "Delivering"  # the one step that the daemon finishes before it stops


class Publisher:
    def __init__(self, job: Job, visit: RunContext, inbox: Inbox | None) -> None:
        self._visit, wanted = visit, visit.settings.deliver
        self._github = GitHubChannel(visit, inbox, job.watcher.tell) if inbox else None
        self._channels: list[Channel] = [
            *filter(None, [self._github]),
            *file_channels(visit.db, visit.login, wanted),
            *notify_channels(wanted.notify),
        ]

    def is_settled_by(self, stored: digests.StoredDigest) -> bool:
        """A try at the terminal does not use up the period of someone who then names a channel."""
        places = digests.deliveries(self._visit.db, stored.id)
        return not self._channels or places.keys() != {TERMINAL}

    def publish(self, digest: Digest) -> RunReport:
        db, picks = self._visit.db, digest_marker(digest, self._visit.person).suggestions
        stored = digests.save_digest(
            db, digest.login, digest.key, clock.today(), picks, digest.to_json()
        )
        if self._channels:
            return self._send(stored, digest)
        digests.mark_delivered(db, stored, TERMINAL)
        return RunReport(Outcome.SHOWN, "", digest)

    def complete(self, current: digests.StoredDigest) -> RunReport:
        """No digest is due, but a channel may have missed this period's."""
        digest = Digest.from_json(current.content) if current.content else None
        if digest and not self._channels:
            return RunReport(Outcome.SHOWN, self._not_due(), digest)
        done = digests.deliveries(self._visit.db, current.id)
        is_owed = any(channel.name not in done for channel in self._channels)
        return self._send(
            current.id, still_good(self._visit, digest) if digest and is_owed else None
        )

    def _send(self, stored: int, digest: Digest | None) -> RunReport:
        visit, receipt, url = self._visit, Receipt(), ""
        picks = len(digest.entries) if digest else 0
        visit.announce(DELIVERING)
        with visit.budget.essential():
            if digest and picks:
                receipt = deliver(visit.db, stored, digest, self._channels)
            if self._github:
                self._github.tidy()
                url = digests.deliveries(visit.db, stored).get(self._github.name, "")
        sent = f"Delivered {counted(picks, 'pick')}: {', '.join(receipt.places)}"
        if receipt.failures:
            said = [*receipt.failures, sent] if receipt.places else receipt.failures
            return RunReport(Outcome.FAILED, " ".join(said), digest, url)
        if receipt.places:
            return RunReport(Outcome.DELIVERED, sent, digest, url)
        return RunReport(Outcome.NOT_DUE, " ".join([self._not_due(), *visit.notes]), url=url)

    def _not_due(self) -> str:
        login, period = self._visit.login, self._visit.settings.period
        return f"{login} has had this {period}'s digest. --force makes another."
