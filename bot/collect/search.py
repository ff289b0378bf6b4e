"""Candidates that no neighbour has starred yet. Most future stars are among them."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from sqlite_utils import Database

from bot import clock
from bot.github.search_terms import in_language, mentioning, on_subject, phrase, word
from bot.github.session import Session
from bot.github.source import Search
from bot.settings import UserSettings
from recommender.data.languages import is_language, language_name
from recommender.data.snapshot import Snapshot
from recommender.issues.projects import by_turns
from recommender.model import Kind
from recommender.select.filters import filter_tables
from recommender.subjects.interests import favourite_owners, rising_topics
from recommender.subjects.subject import Subject
from storage import people, repos
from storage.feedback import load_feedback

NEW = timedelta(days=365)
ACTIVE = timedelta(days=90)
ALWAYS = "is:public archived:false"
ANYTHING = "stars:>100"
MOST_WISHES = 6
FEWEST_RESULTS = 5


def find_fresh(
    db: Database,
    session: Session,
    settings: UserSettings,
    own: Snapshot,
    subjects: Sequence[Subject],
) -> None:
    """`own` holds the reader's stars."""
    # Taking turns gives each kind of search a share of even the smallest budget.
    searches = list(dict.fromkeys(by_turns(*_searches(db, session, settings, own, subjects))))
    if session.source.batched:
        # When time is short, a few results for every subject beat many for the first.
        budget = session.budget
        room = session.source.details_within(budget.seconds_left) * budget.left
        most = max(2 * room // len(searches), FEWEST_RESULTS)
        searches = [Search(search.text, min(search.size, most)) for search in searches]
    for found in session.source.search(searches):
        repos.save_repos(db, found, clock.moment())


def _searches(
    db: Database,
    session: Session,
    settings: UserSettings,
    own: Snapshot,
    subjects: Sequence[Subject],
) -> Iterator[list[Search]]:
    """Each kind of search, its most promising first."""
    login, today = session.login, clock.today()
    new, active = f"created:>{today - NEW} {ALWAYS}", f"pushed:>{today - ACTIVE} {ALWAYS}"
    languages = [in_language(name) for name in repos.commonest_languages(db, session.person.id)[:2]]
    topics = [f"topic:{word(topic)}" for topic in rising_topics(own, login, today, 3)]
    marked = [on_subject(subject) for subject in subjects if not (subject.more or subject.less)]
    wanted = [*_wishes(db, settings, login), *marked] or topics + languages or [ANYTHING]

    yield [Search(f"{terms} {new} sort:stars", 15) for terms in wanted + topics]
    yield [Search(f"{terms} {active} sort:stars", 30) for terms in wanted]  # the established ones
    yield [
        Search(f"user:{word(owner)} {new} sort:stars", 4)
        for owner in favourite_owners(own, login, today, 12)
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
            for language in list(map(in_language, written[:2])) or languages
        ]


def _wishes(db: Database, settings: UserSettings, login: str) -> Iterator[str]:
    """What the reader has asked for, even if nothing stored matches it yet."""
    wishes = [*sorted(load_feedback(db, login).more), *settings.interests]
    for filters in filter_tables(settings).values():
        wishes += [*filters.topics, *filters.languages]
    reported = repos.reported_languages(db) if wishes else ()
    for wish in list(filter(word, wishes))[:MOST_WISHES]:
        # GitHub ignores a language that it does not know, and returns the most starred of all.
        yield in_language(language_name(wish)) if is_language(wish, reported) else mentioning(wish)
