"""Which repository is meant by a name without its owner, or by one with a slip in it."""

from difflib import get_close_matches

from recommender.index.corpus import Corpus
from recommender.index.ended import same_purpose
from recommender.search.mentions import is_brand
from recommender.words.generic import is_telling
from recommender.words.terms import content_terms, term

MOST_SLIPS = 2  # letters too many or too few
RENAMED = 0.75  # the share of their words that the descriptions under two names have in common


def meant_by(corpus: Corpus, typed: str) -> int | None:
    """The repository of this full name, or the best known one of this bare name."""
    row = corpus.catalog.find(typed)
    if row is not None and corpus.exists[row]:
        return row
    return None if "/" in typed else next(iter(named(corpus, typed)), None)


def named(corpus: Corpus, name: str) -> list[int]:
    """The repositories that go by this name under any owner, the best known first."""
    rows = [row for row in corpus.catalog.projects.find_all(name) if corpus.exists[row]]
    return sorted(rows, key=lambda row: (-corpus.fame[row], -corpus.popularity[row]))


def is_copy(corpus: Corpus, row: int, other: int) -> bool:
    """Whether two are one project: a fork, or an old name that a list keeps."""
    catalog, texts = corpus.catalog, corpus.catalog.descriptions
    if catalog.projects[row].lower() == catalog.projects[other].lower():
        is_a_word = catalog.name_parts[row] == 1 and is_telling(term(catalog.projects[row]))
        is_distinctive = is_a_word and is_brand(corpus, row)
        return is_distinctive or texts[row] == texts[other] or same_purpose(catalog, row, other)
    if any(group.codes[row] != group.codes[other] for group in (corpus.owners, corpus.languages)):
        return False
    ours, theirs = content_terms(texts[row]), content_terms(texts[other])
    return len(ours & theirs) > RENAMED * len(ours | theirs)


def nearest_names(corpus: Corpus, typed: str, most: int = 3) -> list[str]:
    """In full. The owner, if one is given, is the part most often wrong, so it is passed over."""
    wanted = typed.rpartition("/")[2].lower()
    # Comparing with every name would take seconds, and a slip seldom changes both ends.
    likely = {
        name
        for name in map(str.lower, corpus.catalog.projects)
        if abs(len(name) - len(wanted)) <= MOST_SLIPS
        and (name[:1] == wanted[:1] or name[-2:] == wanted[-2:])
    }
    close = get_close_matches(wanted, likely, most, cutoff=0.78)
    rows = [row for name in close for row in named(corpus, name)[:1]]
    return [corpus.catalog.names[row] for row in rows]
