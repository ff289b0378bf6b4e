"""Read an issue's posts in order, to learn who holds it and whether it is still to be done."""

import re
from dataclasses import dataclass, field
from datetime import date

from recommender.issues import phrases
from recommender.issues.model import Issue, Message, Obstacle
from recommender.issues.text import sentences

CLAIM_LIFE = 90  # days
_MENTION = re.compile(r"@([\w-]+)")


def thread_obstacle(issue: Issue, today: date) -> Obstacle | None:
    """Errs toward one: skipping a free issue costs little, and a taken one costs an evening."""
    thread = _Thread()
    thread.read_opening(issue.opening)
    for comment in issue.comments:
        thread.read(comment)
    if thread.fixed:
        return Obstacle.FIXED
    for login, day in thread.claims.items():
        if (today - day).days <= CLAIM_LIFE and issue.dropped_out.get(login, day) <= day:
            return Obstacle.TAKEN
    return Obstacle.WAITING if thread.held else None


@dataclass
class _Thread:
    claims: dict[str, date] = field(default_factory=dict)  # by login: the latest sign of life
    fixed: bool = False
    held: bool = False  # a maintainer has asked people to wait
    speaker: str = ""  # the last outsider to write, whom an answer without a name is meant for
    asked_if_free: bool = False

    def read_opening(self, post: Message) -> None:
        """Only offers count here: a report speaks of fixes and commands for other reasons."""
        said = sentences(post.text)
        offers = any(map(phrases.OFFER.search, said)) and not post.by_maintainer
        if (offers or phrases.OFFER_IN_FORM.search(" ".join(said))) and not post.by_bot:
            self.claims[post.author] = post.day
        if any(map(phrases.RESERVED.search, said)):
            self.claims[""] = post.day
        self.speaker = post.author

    def read(self, post: Message) -> None:
        said = sentences(post.text)
        named = [login for sentence in said for login in _MENTION.findall(sentence)]
        if post.author in self.claims:
            self.claims[post.author] = post.day
        for sentence in said:
            if not phrases.UNSETTLED.search(sentence):
                self._read_holder(post, sentence, named)
                self._read_verdict(post, sentence)
            if not post.by_bot:
                self._read_claim(post, sentence)
        if not post.by_bot:
            self.asked_if_free = any(map(phrases.ASKS_IF_FREE.search, said))
            self.speaker = self.speaker if post.by_maintainer else post.author

    def _read_claim(self, post: Message, sentence: str) -> None:
        intends = not post.by_maintainer and phrases.INTENDS.search(sentence)
        if intends or phrases.CLAIM.search(sentence):
            self.claims[post.author] = post.day
        elif phrases.SUGGESTS_CLOSING.search(sentence):
            self.fixed = True

    def _read_holder(self, post: Message, sentence: str, named: list[str]) -> None:
        """Whether the issue is given up, taken away or given to someone."""
        frees, gives_up = phrases.FREES.search(sentence), phrases.GIVES_UP.search(sentence)
        if post.author in self.claims and (frees or gives_up):
            del self.claims[post.author]
        elif frees and (post.by_maintainer or post.by_bot):
            for login in [login for login in named if login in self.claims] or list(self.claims):
                self.claims.pop(login, None)
        elif phrases.GRANT.search(sentence) or (
            self.asked_if_free and post.by_maintainer and phrases.SAYS_YES.search(sentence)
        ):
            self.claims[next(iter(_MENTION.findall(sentence) + named), self.speaker)] = post.day

    def _read_verdict(self, post: Message, sentence: str) -> None:
        """Whether the work is done, or not to be started."""
        if phrases.STILL_BROKEN.search(sentence):
            self.fixed = False
        elif phrases.FIXED.search(sentence) and not post.by_bot:
            self.fixed = True
        if post.by_maintainer:
            if phrases.APPROVES.search(sentence):
                self.held = False
                self.claims.pop(post.author, None)
            elif phrases.HOLDS.search(sentence):
                self.held = True
