"""Repositories that take another owner's name or description. Malware is often spread so."""

from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher

import numpy as np

from recommender.data.corpus import Corpus
from recommender.data.fingerprints import fingerprints, repeated
from recommender.data.snapshot import Catalog, Floats, Mask, Rows
from recommender.data.string_column import StringColumn
from recommender.data.tfidf import words
from recommender.select.deprecation import pointed_to

TELLING_BYTES = 24  # a shorter description, such as "My dotfiles", can be the same by chance
COMPARED_BYTES = 16  # of every description; only those that agree so far are read
TELLING_WORDS = 5  # the same, where the names have nothing in common
NAMESAKE_OVERLAP = 0.6  # the share of the shorter description's words that the other has
LEAST_SHARED_WORDS = 2
MOST_ORIGINALS = 30  # to compare with; only a template or a name like dotfiles has more
# With so much work and so many forks of its own, it is a project that carries another on.
SETTLED_DAYS, SETTLED_FORKS = 30, 100
STAR_RATIO = 10  # the original has far more stars if it has so many times as many


def project(name: str) -> str:
    return name.rpartition("/")[2].lower()


def is_barely_made(catalog: Catalog) -> Mask:
    """Which repositories are known to have had less work than it takes to settle."""
    return catalog.pushed - catalog.created < SETTLED_DAYS


def same_purpose(catalog: Catalog, one: int, other: int, share: float = NAMESAKE_OVERLAP) -> bool:
    """Whether two namesakes describe themselves in much the same words, their name aside."""
    name = set(words(catalog.projects[one]))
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
    barely_made = is_barely_made(catalog)
    # What has no known age or stars is never judged, but it may be the original of a young one.
    rows = np.flatnonzero((texts.ends - texts.starts >= TELLING_BYTES) & (judged | young.any()))
    for copy, original in _pairs(_alike(catalog, rows, young, judged), texts, judged, stars):
        name, taken = catalog.projects[copy].lower(), catalog.projects[original].lower()
        has_far_fewer = stars[copy] * STAR_RATIO < stars[original]
        if young[copy]:
            is_telling = has_far_fewer and len(words(texts[copy])) >= TELLING_WORDS
            if is_telling or taken in name or SequenceMatcher(None, name, taken).ratio() > 0.8:
                yield copy, original
        elif name == taken and not catalog.fork[copy] and (has_far_fewer or barely_made[copy]):
            yield copy, original
    if young.any():
        namesakes = np.flatnonzero(repeated(fingerprints(catalog.projects), young))
        for copy, original in _pairs(namesakes, catalog.projects, young, stars):
            # The users of an archived project are looking for its heir, so less likeness will do.
            share = 0 if catalog.archived[original] else NAMESAKE_OVERLAP
            if same_purpose(catalog, copy, original, share):
                yield copy, original


def _alike(catalog: Catalog, rows: Rows, young: Mask, judged: Mask) -> Rows:
    """Those of the rows that may share a description with a young one, or with a namesake."""
    prints = fingerprints(catalog.descriptions.where(rows), COMPARED_BYTES)
    recurs = repeated(prints, judged[rows])
    rows, prints = rows[recurs], prints[recurs]
    has_namesake = repeated(prints ^ fingerprints(catalog.projects.where(rows)), judged[rows])
    return rows.compress(repeated(prints, young[rows] | has_namesake))


def _pairs(
    rows: Rows, texts: StringColumn, judged: Mask, stars: Floats
) -> Iterator[tuple[int, int]]:
    """Each judged row with the most starred of the others that have its text."""
    groups: defaultdict[str, list[int]] = defaultdict(list)
    for row in rows[np.argsort(-stars[rows], kind="stable")].tolist():
        groups[texts[row].lower()].append(row)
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
