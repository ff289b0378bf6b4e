"""What to tell a reader whose list is generic or short, and what would change that."""

from collections.abc import Sequence

import numpy as np

from recommender.data.corpus import Corpus
from recommender.explain.grammar import counted
from recommender.model import Pick
from recommender.scoring import Profile
from recommender.select.filters import Rule

LAST_RESORTS = "allow_archived", "allow_forks"


def without_history(corpus: Corpus, profile: Profile, picks: Sequence[Pick]) -> str:
    """What the picks rest on, for a reader with no seeds."""
    context = profile.preferences.context
    terms = {reason.term for pick in picks for reason in pick.reasons}
    cause = f"No stars of {profile.login} are known"
    if context and len(corpus.links.repo[corpus.span(profile.person)]):
        cause = f"None of your stars falls in the context {context}"
    if "interests" in terms:
        return f"{cause}, so these picks follow the stated interests."
    if profile.interests:
        cause += " and nothing matches the stated interests"
    source = "popular lately" + " and with the people you follow" * ("follows" in terms)
    return (
        f"{cause}, so these picks are what is {source}. For better ones, star a few repositories"
        " or name your interests in the settings."
    )


def fewer_but_better(found: int) -> str:
    if not found:
        return "Nothing new was good enough this time."
    return f"Only {counted(found, 'pick was', 'picks were')} good enough this time."


def shortage(corpus: Corpus, profile: Profile, rules: Sequence[Rule], found: int) -> str:
    """Names the one setting that alone keeps out the most, if there is one."""
    opening = f"Only {counted(found, 'pick')} could be found." if found else "Nothing is left."
    once = corpus.exists & (np.sum([rule.broken for rule in rules], axis=0) == 1)
    once[corpus.done_by(profile.person)] = False
    freed = [(rule.setting, int((rule.broken & once).sum())) for rule in rules if rule.setting]
    setting, more = max(
        freed,
        key=lambda entry: (entry[1] > 0, not entry[0].endswith(LAST_RESORTS), entry[1]),
        default=("", 0),
    )
    if not more:
        return f"{opening} More will come as more stars are collected."
    repositories = counted(more, "more repository", "more repositories")
    return f"{opening} Relaxing {setting} would let in {repositories}."
