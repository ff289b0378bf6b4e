"""The digest's first section: rank, check the leaders with GitHub, and rank again."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot import clock
from bot.collect.catalog import save_lookup
from bot.collect.own import read_newest_stars
from bot.digest import Entry
from bot.offline import engine_for, reader_of
from bot.visit import Visit
from recommender.model import Ranking
from storage.identity import repo_id

ROUNDS = 4
SHORTLIST = 60  # about what one batch of details holds


@dataclass(frozen=True)
class Section:
    entries: list[Entry]
    ranking: Ranking
    runners_up: list[str]


def star_section(visit: Visit, requests: int) -> Section:
    """No pick is shown that GitHub was asked about just now and did not confirm."""
    asked: set[str] = set()
    confirmed: set[str] = set()
    with visit.stage("Checking the short list", requests):
        read_newest_stars(visit)  # they may have starred a pick while the neighbours were read
        for _ in range(ROUNDS):
            section = _rank(visit, asked - confirmed)
            unchecked = [
                e.repo.name for e in section.entries if e.repo.name.lower() not in confirmed
            ]
            if not unchecked:
                return section
            unchecked += [name for name in section.runners_up if name.lower() not in confirmed]
            for lookup in visit.source.details(list(dict.fromkeys(unchecked))):
                save_lookup(visit, lookup)
                asked.add(lookup.name.lower())
                if lookup.record:
                    confirmed.add(lookup.record.repo.name.lower())
    section = _rank(visit, asked - confirmed)
    if not confirmed:
        if section.entries:
            visit.note("These picks could not be checked with GitHub again, so one may be gone.")
        return section
    return Section(
        [e for e in section.entries if e.repo.name.lower() in confirmed], section.ranking, []
    )


def _rank(visit: Visit, doubtful: set[str]) -> Section:
    db, settings, today = visit.db, visit.settings, clock.today()
    engine = engine_for(db, visit.login, today)
    reader = reader_of(db, visit.login, settings, today)
    feedback = reader.feedback
    reader = replace(reader, feedback=replace(feedback, suggested=feedback.suggested | doubtful))

    ranking = engine.recommend(reader, settings.picks)
    wildcard = engine.wildcard(reader, ranking.picks) if settings.wildcard else None
    entries = {pick.repo.name: Entry.of(pick) for pick in ranking.picks}
    for label, pick in (("Wildcard", wildcard), ("Successor", engine.successor(reader))):
        if pick:
            entries[pick.repo.name] = Entry.of(pick, label)
    longer = engine.recommend(reader, SHORTLIST - 2).picks if visit.source.batched else ()
    return Section(
        [replace(entry, repo_id=repo_id(db, name)) for name, entry in entries.items()],
        ranking,
        [pick.repo.name for pick in longer],
    )
