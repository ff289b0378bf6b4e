"""What a statement does to a reader's picks, in a sentence for the reply."""

from difflib import get_close_matches

import numpy as np
from msgspec.structs import asdict, replace

from bot.questions.asking import Asking
from recommender.data.corpus import Corpus
from recommender.explain.grammar import counted
from recommender.scoring import rows_named
from recommender.select.filters import mutes, rules
from recommender.subjects.subject import matching
from storage.feedback import Action, Statement, as_feedback
from storage.identity import repo_id

CANDIDATES = 100  # the best next picks, among which a mute's effect is counted


def of_mute(asking: Asking, statement: Statement) -> str:
    corpus, reader, this = asking.corpus, asking.reader(), as_feedback([statement])
    if not len(corpus.catalog):
        return ""
    [rule] = mutes(corpus, this)
    if not rule.broken.any():
        return f"That hides nothing known so far.{_guess(corpus, statement.target)}"
    muted = {key: names for key, names in asdict(this).items() if names}
    others = {key: getattr(reader.feedback, key) - names for key, names in muted.items()}
    unmuted = replace(reader, feedback=replace(reader.feedback, **others))
    picks = asking.engine().recommend(unmuted, CANDIDATES).picks
    hidden = rule.broken[rows_named(corpus, [pick.repo.name for pick in picks])].sum()
    if not hidden:
        return "That hides none of your candidates just now."
    return f"That hides {hidden} of your candidates, out of the best {len(picks)}."


def of_wish(asking: Asking, statement: Statement) -> str:
    corpus, reader, words = asking.corpus, asking.reader(), statement.target
    found = matching(corpus, words)
    for subject in asking.engine().subjects(reader):
        if words in (subject.more, subject.less) and subject.terms:  # one of their own, by name
            found = subject.search(corpus) | corpus.text.mentioning(subject.terms[0])
    if not found.any():
        later = " The next run will search for it." if statement.action is Action.MORE else ""
        return f"Nothing known so far matches it.{later}{_guess(corpus, words)}"
    found &= ~np.any([rule.broken for rule in rules(corpus, reader)], axis=0)
    if not found.any():
        return "That changes nothing: your mutes and filters leave out all that matches it."
    found[corpus.done_by(corpus.snapshot.find(reader.login))] = False
    if not found.any():
        return "You have already starred all that is known to match it."
    repos = counted(int(found.sum()), "repository", "repositories")
    return f"It matches {repos} that you could be offered."


def of_answer(asking: Asking, statement: Statement) -> str:
    if repo_id(asking.db, statement.target) is None:
        return "It is not known yet; the next run will look it up."
    return ""


def _guess(corpus: Corpus, target: str) -> str:
    """The nearest known name, for one that matches nothing."""
    kind, colon, name = target.lower().rpartition(":")
    if kind == "language" or "/" in name:
        return ""
    topics = {topic for row in corpus.catalog.topics.where(corpus.tagged) for topic in row.split()}
    known = corpus.owners.labels if kind == "owner" else (*topics, *corpus.languages.labels)
    near = get_close_matches(name, set(map(str.lower, known)), n=1, cutoff=0.8)
    return f" Did you mean {kind}{colon}{near[0]}?" if near else ""
