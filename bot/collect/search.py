"""Candidates that no neighbour has starred yet. Most future stars are among them."""

from collections.abc import Iterator
from datetime import timedelta
from itertools import chain, zip_longest

from sqlite_utils import Database

from bot import clock
from bot.github.search_terms import phrase, word
from bot.github.session import Session
from bot.github.source import Search
from bot.settings import UserSettings
from recommender.data.snapshot import Snapshot
from recommender.model import Kind
from recommender.subjects.interests import favourite_owners, rising_topics
from storage import people, repos, stars
from storage.feedback import load_feedback

NEW = timedelta(days=365)
ACTIVE = timedelta(days=90)
FEW_NEIGHBOURS = 10
ALWAYS = "is:public archived:false"


def find_fresh(db: Database, session: Session, settings: UserSettings, snapshot: Snapshot) -> None:
    # Taking turns gives each kind of search a share of even the smallest budget.
    searches = [
        s
        for s in chain.from_iterable(zip_longest(*_searches(db, session, settings, snapshot)))
        if s
    ]
    for found in session.source.search(list(dict.fromkeys(searches))):
        repos.save_repos(db, found, clock.moment())


def _searches(
    db: Database, session: Session, settings: UserSettings, snapshot: Snapshot
) -> Iterator[list[Search]]:
    login, today = session.login, clock.today()
    new, active = f"created:>{today - NEW} {ALWAYS}", f"pushed:>{today - ACTIVE} {ALWAYS}"

    wishes = [*sorted(load_feedback(db, login).more), *settings.interests]
    wishes += [*settings.filters.topics, *settings.filters.languages]
    stated = [
        Search(f"{qualifier} {active} sort:stars", 15)
        for wish in wishes[:6]
        for qualifier in (f"topic:{word(wish)}", f"language:{phrase(wish)}")
        if word(wish)
    ]
    topics = [f"topic:{word(topic)}" for topic in rising_topics(snapshot, login, today, 6)]
    languages = [
        f"language:{phrase(n)}" for n in repos.commonest_languages(db, session.person.id)[:2]
    ]
    yield stated
    yield [Search(f"{subject} {new} sort:stars", 15) for subject in topics or ["stars:>100"]]
    if stars.totals_without(db, session.person.id)[0] < FEW_NEIGHBOURS:
        # With hardly anyone to ask, search has to supply the established repositories too.
        subjects = topics[:3] + languages or ["stars:>100"]
        yield [Search(f"{subject} {active} sort:stars", 30) for subject in subjects]
    yield [
        Search(f"user:{word(owner)} {new} sort:stars", 4)
        for owner in favourite_owners(snapshot, login, today, 12)
    ]
    yield [
        Search(f"{phrase(name.partition('/')[2])} in:name fork:true {active} sort:stars", 4)
        for name in repos.repos_of(db, session.person.id, Kind.STAR, archived=True)[:3]
    ]
    if settings.issues.picks and session.graph:
        merged = people.merged_pulls(db, login)
        written = sorted(filter(None, merged), key=merged.__getitem__, reverse=True)
        yield [
            Search(f"{language} good-first-issues:>1 stars:>50 {active}", 15)
            for language in [f"language:{phrase(name)}" for name in written[:2]] or languages
        ]
