"""One method's scores for one reader: steered, put in order, and ready to be explained."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from recommender.explain.wording import about_people
from recommender.index.arrays import Floats, Mask, Rows, best, best_among, is_in, union
from recommender.index.corpus import Corpus
from recommender.model import Goal, Pick, Reason
from recommender.scoring import MOST_REASONS, Profile, Scores
from recommender.select.contributing import ALSO_FAMILIAR, familiarity
from recommender.select.crowd import crowd_avoidance
from recommender.select.filters import Rule
from recommender.select.steering import OLD_NEWS, Answers, adventure
from recommender.select.turns import LIFT, Turns
from recommender.select.variety import resemblance
from recommender.subject import Subject

CANDIDATES = 1000  # of a method's best, that the reader's answers may reorder
CANDIDATES_PER_WISH = 100
# The first picks are chosen in turn, from the best and from each subject's best. The rest follow
# by score.
IN_TURN, CONTENDERS, CONTENDERS_PER_SUBJECT = 50, 60, 25
LOG_ODDS_OF_THE_TOP = 2.0  # about what parts the blend's first pick from its fiftieth
JUDGED_AT_ONCE = 32  # candidates


class Step(NamedTuple):
    """A candidate's turn on the list, and what it gained and paid for those above it."""

    place: int
    lift: float = 0  # because its subject was behind its share
    paid: float = 0  # for being like picks above it
    distance: float = 0  # for being far from the reader's stars


class Candidates:
    """Places are positions in `rows`."""

    def __init__(
        self, corpus: Corpus, profile: Profile, scores: Scores, stand_in: bool = False
    ) -> None:
        self.stand_in = stand_in  # the scores are not those of the method asked for
        self._corpus, self._profile, self._explain = corpus, profile, scores.explain
        self._penalty = scores.distance_penalty if corpus.goal is Goal.STAR else None
        self.unit = 1.0 if scores.log_odds else _unit(scores.values[profile.eligible[scores.rows]])
        adjustments = {name: part[scores.rows] for name, part in profile.adjustments.items()}
        values = scores.values + self.unit * sum(adjustments.values())
        kept = _worth_keeping(corpus, profile, scores.rows, values)
        self.rows: Rows = scores.rows[kept]
        self.turns = Turns(corpus, profile, self.rows)
        self._answers = Answers(corpus, profile, self.rows)
        self._familiarity = familiarity(corpus, profile, self.rows)

        steering = {name: part[kept] for name, part in adjustments.items()} | self._answers.terms
        steering |= adventure(corpus, profile, self.rows, self.turns.fit)
        own = scores.terms or {profile.preferences.method: scores.values}
        self.terms = {name: part[kept] for name, part in own.items()}
        self.terms |= {name: self.unit * part for name, part in steering.items()}
        self.values: Floats = scores.values[kept] + self.unit * sum(steering.values())
        if len(profile.disliked) and profile.sentence_model and (model := profile.sentence_model()):
            # It has time only for those that may be picked.
            contenders = self._contenders(profile.eligible[self.rows])
            lost = self.unit * self._answers.extra_dislike_penalty(model, contenders)
            self.terms["close in meaning to what was not for you"] = lost
            self.values += lost

    def order(self, allowed: Mask | None = None) -> Iterator[Step]:
        """The eligible candidates, best first. The caller may narrow `allowed` between steps."""
        eligible = self._profile.eligible[self.rows]
        allowed = eligible if allowed is None else allowed
        places = self._contenders(eligible & allowed)
        cost = self.unit * resemblance(self._corpus, self.rows[places])
        sorts = self._familiarity[places]
        familiar_cost = self.unit * ALSO_FAMILIAR[sorts]
        values, paid, last = self.values[places], np.zeros(len(places), np.float32), np.inf
        waiting, taken = np.ones(len(places), bool), list[int]()
        caution = min(2 - 2 * self._profile.preferences.adventure, 1)
        caution *= crowd_avoidance(self._corpus, self._profile)
        distance = np.zeros(len(places), np.float32)
        is_unjudged = np.full(len(places), bool(caution))
        while len(taken) < IN_TURN and (waiting := waiting & allowed[places]).any():
            lifts = self.unit * self.turns.lifts(taken)[places]
            gains = np.where(waiting, values + lifts - paid, -np.inf)
            # Judging takes time, so it is done only for those that might be next.
            while is_unjudged[next_up := int((gains - distance).argmax())] and self._penalty:
                judged = best_among(gains, is_unjudged & waiting, JUDGED_AT_ONCE)
                distance[judged] = caution * self._penalty(self.rows[places[judged]])
                is_unjudged[judged] = False
            # A subject's lift grows as it waits, but no pick scores more than the one above it.
            plain = float(values[next_up] - paid[next_up] - distance[next_up])
            last = min(last, plain + float(lifts[next_up]))
            yield Step(
                int(places[next_up]), last - plain, float(paid[next_up]), float(distance[next_up])
            )
            waiting[next_up] = False
            taken.append(int(places[next_up]))
            paid += cost[next_up] + familiar_cost * (sorts == sorts[next_up])
        eligible[taken] = False
        for place in best_among(self.values, eligible, len(eligible)).tolist():
            if allowed[place]:
                yield Step(place, paid=max(float(self.values[place] - last), 0))

    def _contenders(self, among: Mask) -> Rows:
        by_subject = (
            best_among(
                self.values + self.unit * LIFT * fit, among & (fit > 0), CONTENDERS_PER_SUBJECT
            )
            for fit in self.turns.fit
        )
        shunned = self.turns.members[[bool(subject.less) for subject in self.turns.subjects]]
        others = (
            best_among(
                self.values, among & ~shunned.any(axis=0) & (self._familiarity == sort), CONTENDERS
            )
            for sort in range(self._familiarity.max(initial=0) + 1)
        )
        return union(*others, *by_subject)

    def picks(self, allowed: Mask | None = None) -> Iterator[Pick]:
        """Best first. What no reason can be given for is no pick."""
        return (pick for pick in map(self.pick, self.order(allowed)) if pick.reasons)

    def crowd_line(self, limit: int) -> tuple[Pick, ...]:
        """Returns the likeliest of the crowd's favourites, with no regard to subjects or fame."""
        corpus, values = self._corpus, self.values - self.terms.get(OLD_NEWS, 0)
        places = best_among(values, is_in(self.rows, self._profile.crowd), limit)
        return tuple(
            Pick(
                corpus.catalog.repo(row),
                value,
                (about_people(corpus, corpus.fans_of(row), "around you", row),),
            )
            for row, value in zip(self.rows[places].tolist(), values[places].tolist(), strict=True)
        )

    def pick_of(self, row: int | None) -> Pick | None:
        """Returns this repository as a pick, whether or not it may be picked, if it was scored."""
        return next((self.pick(Step(p)) for p in np.flatnonzero(self.rows == row).tolist()), None)

    def pick(self, step: Step) -> Pick:
        place, row = step.place, int(self.rows[step.place])
        terms = {name: float(part[place]) for name, part in self.terms.items()}
        terms |= {"its subject's turn": step.lift, "like a pick above it": -step.paid}
        terms["how far it is from your stars"] = -step.distance
        subject = self.turns.subject_of(place)
        return Pick(
            self._corpus.catalog.repo(row),
            float(self.values[place]) + step.lift - step.paid - step.distance,
            self._reasons(place, subject),
            {name: value for name, value in terms.items() if value},
            subject.name if subject else "",
        )

    def _reasons(self, place: int, subject: Subject | None) -> tuple[Reason, ...]:
        """What the reader asked for goes first, and then the method's own."""
        told = self._answers.reasons(place)
        if subject and subject.more:
            told.append(Reason(f"It matches your interest in {subject.more}.", "interests"))
        named = {name for reason in told for name in reason.repos}
        told += (r for r in self._explain(int(self.rows[place])) if named.isdisjoint(r.repos))
        return tuple(told[:MOST_REASONS])

    def near_misses(self, rules: Sequence[Rule], limit: int) -> dict[str, str]:
        """Returns the names that rules kept out of the first `limit`, with the rules' labels."""
        eligible = best_among(self.values, self._profile.eligible[self.rows], limit)
        bar = self.values[eligible[-1]] if 0 < limit == len(eligible) else -np.inf
        near = self.rows[(self.values > bar) & self._corpus.exists[self.rows]]
        labels: dict[str, str] = {}
        for rule in rules:
            if rule.label:
                labels |= dict.fromkeys(
                    self._corpus.catalog.names.at(near[rule.broken[near]]), rule.label
                )
            near = near[~rule.broken[near]]
        return labels


def _worth_keeping(corpus: Corpus, profile: Profile, rows: Rows, values: Floats) -> Rows:
    """The places of the best, with the filters and without, and of what the reader asked for."""
    eligible = profile.eligible[rows]
    unseen = corpus.exists[rows] & ~is_in(rows, corpus.done_by(profile.person))
    kept = [best_among(values, among, CANDIDATES) for among in (unseen, eligible)]
    for subject in profile.subjects:
        if subject.more:
            wished = eligible & subject.members[rows]
            kept.append(best_among(values, wished, CANDIDATES_PER_WISH))
    return union(*kept, np.flatnonzero(is_in(rows, union(profile.asked, profile.crowd))))


def _unit(values: Floats) -> float:
    """What one log-odd is worth on a method's own scale."""
    top = values[best(values, 50)]
    if not len(top):
        return 1.0
    return float(top[0] - top[-1] or abs(top[0]) or 1) / LOG_ODDS_OF_THE_TOP
