"""What speaks for a repository as an answer, whatever the question."""

import re

import numpy as np

from recommender.data.corpus import Corpus
from recommender.data.snapshot import Floats, Mask
from recommender.methods.features import fans_of
from recommender.select.reading_matter import is_reading_matter

FEW_STARS = 20  # the unit in which `standing` counts
FAMOUS = 5.0  # beyond this, some 400,000 stars or 75 fans, fame adds nothing
NO_DESCRIPTION, NO_CODE, NAME_PART = -2.6, -1.8, -0.5
MOST_NAME_PARTS = 3
USUAL_LIST = 200  # stars; a shorter list says less about what its owner cares for
DOUBT = 5  # unseen stars and fans, so that two of two shared does not beat forty of fifty
_WRITING_NAME = re.compile(r"[-_](?:docs|documentation|book|bible|dotfiles)$", re.I)
_WRITING = re.compile(
    r"^\W*(?:the )?(?:official )?documentation (?:for|about|of)\b|\bfor the book\b"
    r"|\bbest.practices for\b|教程|面试|学习笔记",
    re.I,
)


def is_writing(corpus: Corpus, row: int) -> bool:
    """Reading matter, or documentation and notes: one can join those, but not use them."""
    repo = corpus.catalog.repo(row)
    return is_reading_matter(repo) or bool(
        _WRITING_NAME.search(repo.name) or _WRITING.search(repo.description)
    )


def standing(corpus: Corpus) -> Floats:
    """From 0 to 1: by stars or, where those are unknown, by the people here who have it."""
    stars = corpus.catalog.stars
    # The first fan counts for little, as it takes one to be in the catalog at all.
    fans = np.maximum(2 * corpus.popularity - 1.5, 0)
    fame = np.where(stars >= 0, np.log1p(stars / FEW_STARS) / 2, np.log1p(fans))
    return np.asarray(1 - (1 - np.minimum(fame / FAMOUS, 1)) ** 2, np.float32)


def substance(corpus: Corpus) -> Floats:
    """0 for what looks like a product: it has a description, code and a name of one word.

    A name such as flask-jwt-login-example is more often that of an add-on or an exercise.
    """
    catalog = corpus.catalog
    joints = catalog.projects.count("-") + catalog.projects.count("_")
    lacks = NO_DESCRIPTION * ~catalog.descriptions.filled + NO_CODE * ~catalog.languages.filled
    return np.asarray(lacks + NAME_PART * np.minimum(joints, MOST_NAME_PARTS), np.float32)


def fans_in_common(corpus: Corpus, row: int) -> Floats:
    """The cosine between each one's fans and this one's. To star everything says little."""
    fans = fans_of(corpus, row)
    if not len(fans):
        return np.zeros(len(corpus.catalog), np.float32)
    voices = 1 / np.sqrt(np.diff(corpus.touched.indptr) + DOUBT)
    audiences = voices @ corpus.touched + DOUBT * voices.mean()
    shared = voices[fans] @ corpus.touched[fans]
    return np.asarray(shared / np.sqrt(audiences * audiences[row]), np.float32)


def fans_of_subject(corpus: Corpus, subject: Mask) -> Floats:
    """The logarithm of how much more than other people each one's fans star these, on average."""
    theirs, sizes = corpus.touched @ subject.astype(np.float32), np.diff(corpus.touched.indptr)
    usual = (theirs.sum() + 1) / (sizes.sum() + 1)
    lift = np.log((theirs + USUAL_LIST * usual) / (sizes + USUAL_LIST) / usual).astype(np.float32)
    return np.asarray(lift @ corpus.touched / (corpus.popularity + 1), np.float32)
