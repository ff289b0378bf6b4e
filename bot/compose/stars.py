"""The digest's first section: rank, check the leaders with GitHub, and rank again."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from sqlite_utils import Database

from bot import clock
from bot.digest import Entry
from bot.github.session import Session
from bot.lookups import refresh
from bot.lookups.checks import Checks
from bot.questions.ranking import recommender_for
from bot.questions.readers import marking_unchecked, reader_of
from bot.run import shares
from bot.settings import UserSettings
from recommender.data.snapshot import Snapshot
from recommender.engine import Recommender
from recommender.model import Ranking
from recommender.reader import Reader
from storage.identity import repo_id

ROUNDS = 4
SHORTLIST = 40
ASKED_AT_ONCE, MOST_ASKED = 40, 120  # whether the reader has starred them
LIKELY_PICKS = 180
UNCHECKED = "These picks could not be checked with GitHub again, so one may be gone."
CUT_SHORT = "No more picks could be checked with GitHub in this run."
ONLY_YOUNG = (
    "Until all your stars are read, the picks are repositories too new to be among the unread ones."
)


class StarSection(Struct, frozen=True):
    entries: tuple[Entry, ...] = ()
    ranking: Ranking = Ranking(())
    note: str = ""


def rank_stars(engine: Recommender, reader: Reader, picks: int, *, wildcard: bool) -> StarSection:
    ranking = engine.recommend(reader, picks, for_digest=True)
    entries = {pick.repo.name: Entry.of(pick) for pick in ranking.picks}
    extras = {
        "Wildcard": engine.wildcard(reader, ranking.picks) if wildcard else None,
        "Successor": engine.successor(reader),
    }
    entries |= {pick.repo.name: Entry.of(pick, label) for label, pick in extras.items() if pick}
    return StarSection(marking_unchecked(entries.values(), reader), ranking)


def star_section(
    db: Database, session: Session, settings: UserSettings, snapshot: Snapshot
) -> StarSection:
    """Only picks that GitHub has just confirmed; unless it could confirm none at all."""
    checks, today = Checks(db, session), clock.today()
    weights = recommender_for(db, snapshot, today).weights  # a few more facts need no new ones

    def rank(*, last: bool = False) -> tuple[StarSection, Callable[[], Ranking]]:
        """The section as far as checks allow, and how to rank what could take a place in it."""
        engine = recommender_for(db, snapshot.updated(checks.changes), today, weights=weights)
        ruled_out = checks.doubtful | checks.starred
        if last and checks.confirmed:
            ruled_out |= set(map(str.lower, engine.corpus.catalog.names)) - checks.confirmed
        reader = reader_of(db, session.login, settings, today)
        reader = _with_feedback(reader, ruled_out=frozenset(ruled_out))
        if checks.can_ask_if_starred and not last:
            reader = _with_feedback(reader, unread_until=None)
        section = rank_stars(engine, reader, settings.picks, wildcard=settings.wildcard)
        entries = tuple(replace(e, repo_id=repo_id(db, e.repo.name)) for e in section.entries)
        depth = MOST_ASKED if checks.can_ask_if_starred else SHORTLIST
        return replace(section, entries=entries), lambda: engine.recommend(reader, depth)

    with session.budget.step(shares.CHECK_PICKS):
        if not checks.can_ask_if_starred:
            checks.rule_out_newest_stars()
        for _ in range(ROUNDS):
            section, runners_up = rank()
            picks = [entry.repo.name for entry in section.entries]
            if not checks.unasked(picks + checks.named_stars(section.entries)):
                return _explained(section, checks)
            _check(session, checks, section, [pick.repo.name for pick in runners_up().picks])
    return _cut_short(rank(last=True)[0], checks, settings.picks)


def _check(session: Session, checks: Checks, section: StarSection, runners_up: list[str]) -> None:
    """The picks, the stars that their reasons name, and as many runners-up as time allows."""
    picks = [entry.repo.name for entry in section.entries]
    asked = 0
    enough = all(map(checks.is_unstarred, picks))
    while not enough and asked < MOST_ASKED:
        asked += ASKED_AT_ONCE
        checks.ask_if_starred(picks + runners_up[:asked])
        enough = sum(map(checks.is_unstarred, runners_up)) >= 2 * len(picks)
    entries = [entry for entry in section.entries if checks.is_unstarred(entry.repo.name)]
    kept = checks.unasked(entry.repo.name for entry in entries)
    named = checks.unasked(checks.named_stars(entries))
    spare = [n for n in checks.unasked(runners_up) if checks.is_unstarred(n) and n not in kept]
    room = session.source.details_within(session.budget.seconds_left * shares.A_ROUND_OF_CHECKS)
    spare = spare[: max(room - len(kept + named), len(picks) - len(entries))]
    checks.confirm(kept + spare + named)


def _explained(section: StarSection, checks: Checks) -> StarSection:
    if checks.unread_until is None or checks.can_ask_if_starred:
        return section
    return replace(section, ranking=Ranking(section.ranking.picks), note=ONLY_YOUNG)


def _cut_short(section: StarSection, checks: Checks, wanted: int) -> StarSection:
    """The checks ended early, so the ranking's advice and counts would tell of the wrong cause."""
    checks.give_up(section.entries)
    entries, note = checks.screened(section.entries), ""
    if entries and not checks.confirmed:
        note = UNCHECKED
    elif len(entries) < wanted:
        note = CUT_SHORT
    section = StarSection(entries, Ranking(section.ranking.picks), note)
    return section if note else _explained(section, checks)


def _with_feedback(reader: Reader, **changes: Any) -> Reader:
    return replace(reader, feedback=replace(reader.feedback, **changes))


def detail_likely_picks(
    db: Database, session: Session, settings: UserSettings, snapshot: Snapshot
) -> None:
    """So that offline picks have the topics and licences that filters and mutes go by."""
    checks, today = Checks(db, session), clock.today()
    reader = reader_of(db, session.login, settings, today)
    if checks.can_ask_if_starred:
        reader = _with_feedback(reader, unread_until=None)
    with session.budget.step(shares.LIKELY_PICKS):
        picks = recommender_for(db, snapshot, today).recommend(reader, LIKELY_PICKS).picks
        names = [pick.repo.name for pick in picks]
        checks.ask_if_starred(names[:MOST_ASKED])
        refresh(db, session.source, list(filter(checks.is_unstarred, names)))
