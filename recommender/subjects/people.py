"""People to work with: those whose repositories overlap the reader's."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from recommender.data.corpus import Corpus
from recommender.data.snapshot import Rows
from recommender.explain.grammar import counted, listed
from recommender.explain.wording import names
from recommender.model import Kind, Reason
from recommender.subjects.interests import matches

NAMED = 3  # repositories in a reason


@dataclass(frozen=True, slots=True)
class Colleague:
    login: str
    score: float
    reasons: tuple[Reason, ...]


def colleagues(
    corpus: Corpus, login: str, limit: int, without: Collection[str] = ()
) -> list[Colleague]:
    """Best first. Each repository that both have contributed to counts the overlap once more."""
    snapshot, links = corpus.snapshot, corpus.links
    reader = snapshot.find(login)
    if reader is None:
        return []
    together = (links.kind == Kind.CONTRIBUTION) & np.isin(links.repo, _worked_on(corpus, reader))
    projects = np.bincount(links.person[together], minlength=corpus.shape[0])
    unwanted = {name.lower() for name in without}
    found = [
        (match * (1 + int(projects[person])), person)
        for name, match in matches(snapshot, login, corpus.today).items()
        if name.lower() not in unwanted and not name.endswith("[bot]")
        if (person := snapshot.find(name)) is not None
    ]
    found.sort(key=lambda pair: -pair[0])
    return [
        Colleague(snapshot.people[person], score, tuple(_reasons(corpus, reader, person)))
        for score, person in found[:limit]
    ]


def _worked_on(corpus: Corpus, person: int) -> Rows:
    span = corpus.span(person)
    return np.compress(corpus.links.kind[span] == Kind.CONTRIBUTION, corpus.links.repo[span])


def _reasons(corpus: Corpus, reader: int, person: int) -> Iterator[Reason]:
    def about(opening: str, rows: Rows) -> Reason:
        # The rarest say most about what two people have in common.
        repos = names(corpus, rows[np.argsort(corpus.popularity[rows], kind="stable")[:NAMED]])
        more = [counted(len(rows) - NAMED, "other")] if len(rows) > NAMED else []
        return Reason(f"{opening} {listed([*repos, *more])}.", repos=repos)

    mine, theirs = (corpus.links.repo[corpus.span(each)] for each in (reader, person))
    shared = np.intersect1d(mine, theirs)
    their_work = np.intersect1d(shared, _worked_on(corpus, person))
    our_work = np.intersect1d(their_work, _worked_on(corpus, reader))
    for opening, rows in (
        ("You have both contributed to", our_work),
        ("From your list, they have contributed to", np.setdiff1d(their_work, our_work)),
        ("You both have", np.setdiff1d(shared, their_work)),
    ):
        if len(rows):
            yield about(opening, rows)
    if person in corpus.followed_by(reader):
        yield Reason("You follow them.")
    if reader in corpus.followed_by(person):
        yield Reason("They follow you.")
