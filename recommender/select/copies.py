"""Repositories that take another owner's name or description. Malware is often spread so."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher

import numpy as np

from recommender.data.corpus import Corpus
from recommender.data.fingerprints import fingerprints, repeated
from recommender.data.snapshot import Catalog, Floats, Mask, Rows
from recommender.data.tfidf import words
from recommender.select.deprecation import pointed_to

TELLING_BYTES = 24  # a shorter description, such as "My dotfiles", can be the same by chance
COMPARED_BYTES = 32  # of every description; only those that agree so far are read
TELLING_WORDS = 5  # the same, where the names have nothing in common
NAMESAKE_OVERLAP = 0.6  # the share of the shorter description's words that the other has
LEAST_SHARED_WORDS = 2
MOST_ORIGINALS = 30  # to compare with; only a template or a name like dotfiles has more
# With so much work and so many forks of its own, it is a project that carries another on.
SETTLED_DAYS, SETTLED_FORKS = 30, 100
OUTSHONE = 10  # times fewer stars than the original


def project(name: str) -> str:
    return name.rpartition("/")[2].lower()


def same_purpose(catalog: Catalog, one: int, other: int, share: float = NAMESAKE_OVERLAP) -> bool:
    """Whether two namesakes describe themselves in much the same words, their name aside."""
    name = set(words(project(catalog.names[one])))
    ones, others = (set(words(catalog.descriptions[row])) - name for row in (one, other))
    enough = max(share * min(len(ones), len(others)), LEAST_SHARED_WORDS)
    return len(ones & others) >= enough


def copies(corpus: Corpus, young: Mask) -> Mask:
    """A young copy gives itself away by its description, or by its name and purpose.

    Any other must have the same name and description, and far fewer stars or no work of its own.
    """
    catalog, owners = corpus.catalog, corpus.owners.codes
    found = np.zeros(len(catalog), bool)
    for copy, original in _suspects(catalog, young):
        if owners[copy] != owners[original] and _came_first(corpus, original, copy):
            heirs = map(str.lower, pointed_to(catalog.descriptions[original]))
            found[copy] |= catalog.names[copy].lower() not in heirs
    worked_on = catalog.pushed - catalog.created >= SETTLED_DAYS
    return found & ~(worked_on & (catalog.forks >= SETTLED_FORKS))


def _suspects(catalog: Catalog, young: Mask) -> Iterator[tuple[int, int]]:
    """Pairs of a repository and one that it may have been copied from."""
    texts, stars = catalog.descriptions, catalog.stars
    judged = young | (stars >= 0)
    if not judged.any():
        return
    rows = np.flatnonzero((texts.ends - texts.starts >= TELLING_BYTES) & (judged | young.any()))
    prints, names = fingerprints(texts.where(rows), COMPARED_BYTES), fingerprints(catalog.projects)
    suspect = young[rows] | repeated(prints ^ names[rows], judged[rows])
    twins = rows[repeated(prints, suspect)]
    for copy, original in _pairs(twins, texts.__getitem__, judged, stars):
        name, taken = project(catalog.names[copy]), project(catalog.names[original])
        outshone = stars[copy] * OUTSHONE < stars[original]
        worked_on = not catalog.pushed[copy] - catalog.created[copy] < SETTLED_DAYS
        if young[copy]:
            is_telling = outshone and len(words(texts[copy])) >= TELLING_WORDS
            if is_telling or taken in name or SequenceMatcher(None, name, taken).ratio() > 0.8:
                yield copy, original
        elif name == taken and not catalog.fork[copy] and (outshone or not worked_on):
            yield copy, original
    if young.any():
        namesakes = np.flatnonzero(repeated(names, young))
        pairs = _pairs(namesakes, lambda row: project(catalog.names[row]), young, stars)
        for copy, original in pairs:
            # The users of an archived project are looking for its heir, so less likeness will do.
            share = 0 if catalog.archived[original] else NAMESAKE_OVERLAP
            if same_purpose(catalog, copy, original, share):
                yield copy, original


def _pairs(
    rows: Rows, key: Callable[[int], str], judged: Mask, stars: Floats
) -> Iterator[tuple[int, int]]:
    """Each judged row with the most starred of the others that have its key."""
    groups: defaultdict[str, list[int]] = defaultdict(list)
    for row in rows[np.argsort(-stars[rows], kind="stable")].tolist():
        groups[key(row).lower()].append(row)
    for group in groups.values():
        for row in group:
            if judged[row]:
                yield from ((row, other) for other in group[:MOST_ORIGINALS] if other != row)


def _came_first(corpus: Corpus, original: int, copy: int) -> bool:
    """By the best evidence there is. Stars come last, because a copy's may be bought."""
    catalog, born = corpus.catalog, corpus.catalog.created[copy]
    if not np.isnan(catalog.created[original] + born):
        return bool(catalog.created[original] < born)
    if catalog.pushed[original] < born:
        return True
    if not np.isnan(catalog.stars[original]):
        return bool(catalog.stars[original] > np.nan_to_num(catalog.stars[copy]))
    # Imported lists keep a project under its old name too, so a bare name must be the better known.
    return bool(catalog.archived[original] or corpus.popularity[original] > corpus.popularity[copy])
