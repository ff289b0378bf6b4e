"""The digest's first section: rank, check the leaders with GitHub, and rank again."""

from collections.abc import Set

from msgspec import Struct
from msgspec.structs import replace

from bot import clock
from bot.collect.catalog import save_lookup
from bot.collect.own import read_newest_stars, starred_but_unread
from bot.digest import Entry
from bot.offline import engine_for, reader_of
from bot.visit import Visit
from recommender.engine import Recommender
from recommender.model import Ranking
from recommender.reader import Reader
from storage.identity import repo_id

ROUNDS = 4
SHORTLIST = 55  # with the wildcard and a successor, about what one batch of details holds


class Section(Struct, frozen=True):
    entries: tuple[Entry, ...] = ()
    ranking: Ranking = Ranking(())


def rank_stars(engine: Recommender, reader: Reader, picks: int, *, wildcard: bool) -> Section:
    ranking = engine.recommend(reader, picks)
    entries = {pick.repo.name: Entry.of(pick) for pick in ranking.picks}
    extras = {
        "Wildcard": engine.wildcard(reader, ranking.picks) if wildcard else None,
        "Successor": engine.successor(reader),
    }
    entries |= {pick.repo.name: Entry.of(pick, label) for label, pick in extras.items() if pick}
    return Section(tuple(entries.values()), ranking)


def star_section(visit: Visit, requests: int) -> Section:
    """Only picks that GitHub has just confirmed; unless it could confirm none at all."""
    asked: set[str] = set()
    confirmed: set[str] = set()
    with visit.stage("Checking the short list", requests):
        read_newest_stars(visit)  # they may have starred a pick while the neighbours were read
        for _ in range(ROUNDS):
            section, shortlist = _rank(visit, doubtful=asked - confirmed)
            if all(entry.repo.name.lower() in confirmed for entry in section.entries):
                return section
            unchecked = [name for name in shortlist if name.lower() not in confirmed]
            starred = starred_but_unread(visit, unchecked)
            asked.update(map(str.lower, starred))
            for lookup in visit.source.details([n for n in unchecked if n not in starred]):
                save_lookup(visit, lookup)
                asked.add(lookup.name.lower())
                if lookup.record:
                    confirmed.add(lookup.record.repo.name.lower())
    section = _rank(visit, doubtful=asked - confirmed)[0]
    if sure := tuple(entry for entry in section.entries if entry.repo.name.lower() in confirmed):
        return replace(section, entries=sure)
    if section.entries:
        visit.note("These picks could not be checked with GitHub again, so one may be gone.")
    return section


def _rank(visit: Visit, doubtful: Set[str]) -> tuple[Section, list[str]]:
    """The section, and the names worth checking: its own, then those that could take a place."""
    db, settings, today = visit.db, visit.settings, clock.today()
    engine = engine_for(db, visit.login, today)
    reader = reader_of(db, visit.login, settings, today)
    feedback = reader.feedback
    reader = replace(reader, feedback=replace(feedback, suggested=feedback.suggested | doubtful))

    section = rank_stars(engine, reader, settings.picks, wildcard=settings.wildcard)
    entries = tuple(replace(e, repo_id=repo_id(db, e.repo.name)) for e in section.entries)
    runners_up = engine.recommend(reader, SHORTLIST).picks if visit.source.batched else ()
    names = [entry.repo.name for entry in entries] + [pick.repo.name for pick in runners_up]
    return replace(section, entries=entries), list(dict.fromkeys(names))
