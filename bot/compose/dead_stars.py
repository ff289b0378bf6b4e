"""The digest's note on stars that have just been archived or deprecated.

Only what an earlier digest saw alive counts. So a first run says nothing of the stars that died
long ago, and a run that has lost its database does not say again what was said before.
"""

from collections.abc import Sequence

from sqlite_utils import Database

from bot import clock
from bot.digest import Entry
from bot.github.session import Session
from bot.lookups.checks import Checks
from bot.questions.readers import reader_of
from bot.run import shares
from bot.sentence_model import load_model
from bot.settings import UserSettings
from recommender.data.corpus import Corpus
from recommender.data.snapshot import Snapshot
from recommender.search.checkup import Checkup, Tie
from recommender.select.successor import is_dead
from storage import liveness

MOST_TOLD = 3  # in one digest; the others wait for the next


def dead_star_notes(
    db: Database,
    session: Session,
    settings: UserSettings,
    snapshot: Snapshot,
    key: str,
    picks: Sequence[Entry],
) -> list[str]:
    """`key` is the digest's. A star that one of its `picks` succeeds needs no note."""
    corpus, login = Corpus(snapshot, clock.today()), session.login
    theirs, dead = liveness.their_repos(db, session.person.id), is_dead(corpus)
    ids = {
        row: id_ for id_, name in theirs.items() if (row := corpus.catalog.find(name)) is not None
    }
    untold = liveness.untold(db, login, key)
    newly_dead = {row for row, id_ in ids.items() if dead[row] and id_ in untold}

    notes = {}
    if newly_dead:
        checkup = Checkup(corpus, reader_of(db, login, settings, corpus.today))
        rows = [row for row in checkup.dead.tolist() if row in newly_dead][:MOST_TOLD]
        notes = _notes(db, session, settings, corpus, checkup, rows) if rows else {}
    states = {id_: liveness.ALIVE for row, id_ in ids.items() if not dead[row] or row in newly_dead}
    liveness.save_states(db, login, states | {ids[row]: key for row in notes})

    reasons = (reason for pick in picks for reason in pick.reasons if reason.term == "successor")
    succeeded = {name for reason in reasons for name in reason.repos}
    return [note for row, note in notes.items() if corpus.catalog.names[row] not in succeeded]


def _notes(
    db: Database,
    session: Session,
    settings: UserSettings,
    corpus: Corpus,
    checkup: Checkup,
    rows: list[int],
) -> dict[int, str]:
    """By row. They name only what GitHub has just shown to be public."""
    names, model = corpus.catalog.names, load_model(settings.model).model
    found = {row: checkup.alternative(model, row) for row in rows}
    others = {row: other for row, other in found.items() if other and other.tie != Tie.NEIGHBOUR}
    checks = Checks(db, session)
    with session.budget.step(shares.CHECK_DEAD_STARS):
        checks.confirm([*(names[row] for row in rows), *(other.name for other in others.values())])
    notes = {}
    for row in filter(lambda row: checks.confirms(names[row]), rows):
        fate = "has been archived" if corpus.catalog.archived[row] else "has moved or is deprecated"
        notes[row] = f"{names[row]}, which you {checkup.bond(row)}, {fate}."
        if row in others and checks.confirms(others[row].name):
            notes[row] += f" {others[row].advice}."
    return notes
