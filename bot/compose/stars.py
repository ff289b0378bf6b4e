"""The digest's first section: rank, check the leaders with GitHub, and rank again."""

from collections.abc import Set

from msgspec import Struct
from msgspec.structs import replace

from bot import clock
from bot.collect.own import read_newest_stars
from bot.compose.checks import Checks
from bot.digest import Entry
from bot.questions.offline import reader_of
from bot.questions.ranking import recommender_for
from bot.run.context import RunContext
from recommender.blend.fitting import Weights
from recommender.engine import Recommender
from recommender.model import Ranking
from recommender.reader import Reader
from storage.identity import repo_id
from storage.snapshots import load_snapshot

ROUNDS = 4
SHORTLIST = 40  # with the stars that their reasons name, about what one batch of details holds


class StarSection(Struct, frozen=True):
    entries: tuple[Entry, ...] = ()
    ranking: Ranking = Ranking(())


def rank_stars(engine: Recommender, reader: Reader, picks: int, *, wildcard: bool) -> StarSection:
    ranking = engine.recommend(reader, picks)
    entries = {pick.repo.name: Entry.of(pick) for pick in ranking.picks}
    extras = {
        "Wildcard": engine.wildcard(reader, ranking.picks) if wildcard else None,
        "Successor": engine.successor(reader),
    }
    entries |= {pick.repo.name: Entry.of(pick, label) for label, pick in extras.items() if pick}
    return StarSection(tuple(entries.values()), ranking)


def star_section(visit: RunContext, requests: int) -> StarSection:
    """Only picks that GitHub has just confirmed; unless it could confirm none at all."""
    checks, rank = Checks(visit), _Ranker(visit)
    with visit.stage("Checking the short list", requests):
        read_newest_stars(visit)  # they may have starred a pick while the neighbours were read
        for _ in range(ROUNDS):
            section, runners_up = rank(checks.doubtful)
            picks = [entry.repo.name for entry in section.entries]
            evidence = checks.evidence(section.entries)
            if not checks.unasked(picks + evidence):
                return section
            checks.confirm(picks + runners_up, beside=evidence)
    section = rank(checks.doubtful)[0]
    if sure := tuple(entry for entry in section.entries if checks.confirms(entry.repo.name)):
        return replace(section, entries=sure)
    if section.entries:
        visit.note("These picks could not be checked with GitHub again, so one may be gone.")
    return section


class _Ranker:
    """Ranks again after each check. A few more details do not call for new weights."""

    def __init__(self, visit: RunContext) -> None:
        self._visit = visit
        self._weights: Weights | None = None

    def __call__(self, doubtful: Set[str]) -> tuple[StarSection, list[str]]:
        """The section, and the names that could take a place in it."""
        visit, db, today = self._visit, self._visit.db, clock.today()
        snapshot, settings = load_snapshot(db, [visit.login]), visit.settings
        engine = recommender_for(db, snapshot, today, weights=self._weights)
        self._weights = engine.weights
        reader = reader_of(db, visit.login, settings, today)
        shunned = reader.feedback.suggested | doubtful
        reader = replace(reader, feedback=replace(reader.feedback, suggested=shunned))

        section = rank_stars(engine, reader, settings.picks, wildcard=settings.wildcard)
        entries = tuple(replace(e, repo_id=repo_id(db, e.repo.name)) for e in section.entries)
        runners_up = engine.recommend(reader, SHORTLIST).picks if visit.source.batched else ()
        return replace(section, entries=entries), [pick.repo.name for pick in runners_up]
