"""Repositories for a need in plain words."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.errors import UserError
from bot.names import rivals_in
from bot.questions.answer import NO_STARS, PARTLY_READ, Answer
from bot.questions.asking import Asking
from bot.questions.gathering import gather
from bot.questions.results import answer_of
from bot.questions.searches import MOST_NAMES, for_need, for_ruled_out
from bot.sentence_model import load_model
from recommender.explain.grammar import listed
from recommender.search.evidence import Findings
from recommender.search.find import find
from recommender.search.need import Need
from recommender.search.query import Query


def answer(asking: Asking, need: str, limit: int, mine: bool) -> Answer:
    if not mine and (rivals := rivals_in(need)):
        from bot.questions import compare  # it is slow to import, and few searches need it

        with suppress(UserError):  # if they are not the names of projects, they are words
            return compare.answer(asking, rivals)
    if mine and not asking.login:
        raise UserError("Say whose stars to search: add --user LOGIN.")
    if mine and asking.corpus.people.find(asking.login) is None:
        return Answer(notes=(NO_STARS,))
    wanted, reader, loaded = Need.read(need), asking.reader(), load_model(asking.settings.model)
    corpus, findings, failure = asking.corpus, Findings(), ""
    if not mine:
        query = Query.of_need(loaded.model, wanted)
        spare = int(bool(wanted.without))  # for the search of READMEs
        corpus, findings = gather(asking, corpus, query, for_need(wanted, query), spare)
    ranked = partial(find, corpus, loaded.model, wanted, reader, mine=mine)
    if not mine and (github := asking.github):
        # Most descriptions do not say what a project depends on, but its README does.
        likely = ranked(MOST_NAMES, findings=findings).picks if wanted.without else ()
        names = [pick.repo.name for pick in likely if github.has_shown(pick.repo.name)]
        results = github.search(for_ruled_out(wanted, names), "Searching READMEs")
        findings = replace(findings, doubtful=[repo.name for found in results for repo in found])
        failure = github.note
    ranking = ranked(limit, findings=findings)
    if failure and not (ranking.picks or ranking.near_misses):  # other words may not be the cure
        ranking = replace(ranking, advice="Nothing in the database fits that.")
    title = f"{'Your stars for' if mine else 'For'} “{need}”"
    partly_read = PARTLY_READ if mine and reader.feedback.unread_until else ""
    ruled_out = f"Those that mention {listed(wanted.without, 'or')} are left out."
    ruled_out += " What a project does not mention, it may still need."
    notes = ruled_out if wanted.without else "", partly_read, failure, loaded.note
    return answer_of(ranking, findings, title, *notes)
