"""Case-based search: repositories like this one, but smaller, newer or in another language."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from recommender.data.corpus import Corpus
from recommender.data.snapshot import Mask, Rows
from recommender.explain.grammar import counted, listed
from recommender.methods.likeness import Likeness
from recommender.model import Pick, Ranking, Reason
from recommender.reader import Reader
from recommender.scoring import best
from recommender.select.filters import Rule, rules

NOTICEABLY = 2  # times fewer or more stars make a repository smaller or bigger


@dataclass(frozen=True, kw_only=True)
class Critique:
    """How the answers must differ from the repository asked about."""

    smaller: bool = False
    bigger: bool = False
    newer: bool = False
    more_active: bool = False
    language: str = ""
    other_language: bool = False


@dataclass(frozen=True)
class _Demand:
    """One critique. An unknown fact fails it, for the answer must be able to show that it holds."""

    words: str
    met: Mask
    proof: Callable[[int], str]
    lacking: str = ""  # the fact that is unknown of the case itself


def similar(
    corpus: Corpus, name: str, reader: Reader, limit: int, critique: Critique | None = None
) -> Ranking:
    """The repositories most like the named one that meet the critique and the reader's filters."""
    case = corpus.catalog.find(name)
    if case is None or not corpus.exists[case]:
        return Ranking((), advice=f"Nothing is known of {name} yet.")
    name, demands = corpus.catalog.names[case], list(_demands(corpus, case, critique or Critique()))
    if lacking := [demand.lacking for demand in demands if demand.lacking]:
        return Ranking(
            (), advice=f"The {lacking[0]} of {name} is not known, so it cannot be compared."
        )
    scores = corpus.shared(Likeness).to(case)
    filters = rules(corpus, reader)
    wanted = np.all([corpus.exists, *(demand.met for demand in demands)], axis=0)[scores.rows]
    allowed = ~np.any([rule.broken for rule in filters], axis=0)[scores.rows]

    def top(among: Mask) -> Rows:
        return np.flatnonzero(among)[best(scores.values[among], limit)]

    def pick(place: int) -> Pick:
        row = int(scores.rows[place])
        proofs = (Reason(demand.proof(row), "critique") for demand in demands)
        terms = {term: float(values[place]) for term, values in scores.terms.items()}
        reasons = (*scores.explain(row), *proofs)
        return Pick(corpus.catalog.repo(row), float(scores.values[place]), reasons, terms)

    picks = tuple(map(pick, top(wanted & allowed).tolist()))
    barred = [
        next(rule for rule in filters if rule.broken[row])
        for row in scores.rows[top(wanted)[~allowed[top(wanted)]]]
    ]
    advice = "" if picks else _advice(name, demands if len(scores.rows) else [], barred)
    return Ranking(picks, Counter(rule.label for rule in barred), advice)


def _advice(name: str, demands: list[_Demand], barred: list[Rule]) -> str:
    if barred:
        settings = Counter(rule.setting for rule in barred if rule.setting).most_common(1)
        fix = f" Relax {settings[0][0]} to see some." if settings else ""
        return f"Your filters and mutes leave out everything like {name}.{fix}"
    if demands:
        return f"Nothing like {name} is known to be {listed([each.words for each in demands])}."
    return f"No known repository shares a word or a fan with {name}."


def _demands(corpus: Corpus, case: int, critique: Critique) -> Iterator[_Demand]:
    catalog, codes = corpus.catalog, corpus.languages.codes
    own = catalog.repo(case)
    # Without star counts, size is measured by the people in the database.
    sizes, unit = (corpus.popularity, "fan") if own.stars is None else (catalog.stars, "star")

    def size(row: int) -> str:
        return f"It has {counted(int(sizes[row]), unit)}, against {int(sizes[case]):,}."

    def created(row: int) -> str:
        return f"It was created on {catalog.repo(row).created_at}, against {own.created_at}."

    def pushed(row: int) -> str:
        return f"It was last pushed to on {catalog.repo(row).pushed_at}, against {own.pushed_at}."

    def language(row: int) -> str:
        return f"It is written in {catalog.languages[row]}."

    if critique.smaller:
        yield _Demand("smaller", (sizes * NOTICEABLY <= sizes[case]) & (sizes < sizes[case]), size)
    if critique.bigger:
        yield _Demand("bigger", (sizes >= sizes[case] * NOTICEABLY) & (sizes > sizes[case]), size)
    if critique.newer:
        lacking = "" if own.created_at else "creation date"
        yield _Demand("newer", catalog.created > catalog.created[case], created, lacking)
    if critique.more_active:
        lacking = "" if own.pushed_at else "last push"
        yield _Demand("more active", catalog.pushed > catalog.pushed[case], pushed, lacking)
    if wanted := critique.language:
        yield _Demand(f"in {wanted}", corpus.languages.among([wanted]), language)
    if critique.other_language:
        other = (codes != codes[case]) & (codes > 0)
        yield _Demand("in another language", other, language, "" if own.language else "language")
