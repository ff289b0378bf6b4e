"""Which way a converter goes. To the sentence model, "PDF to Markdown" is "Markdown to PDF"."""

import re

import numpy as np

from recommender.index.arrays import Mask, Rows
from recommender.index.catalog import Catalog
from recommender.search.mentions import spelt
from recommender.search.query import Query

_CONVERSION = re.compile(r"(\w+)(?: files?)?[ -](?:to|into)[ -](?:an? )?(\w+)")


def goes_the_other_way(catalog: Catalog, query: Query, rows: Rows) -> Mask:
    """Returns which convert to what the query converts from, and not also to what it seeks."""
    found = _CONVERSION.search(query.texts[0].lower())
    if not found or not set(found.groups()) <= set(query.keywords):
        return np.zeros(len(rows), bool)
    makes_source, makes_target = (
        re.compile(
            rf"\b(?:to|into|as)\W+(?:an? )?{spelt(word)}|2{re.escape(word)}\b", re.IGNORECASE
        )
        for word in found.groups()
    )
    said = zip(catalog.projects.at(rows), catalog.descriptions.at(rows), strict=True)
    texts = map(" ".join, said)
    return np.array([makes_source.search(t) and not makes_target.search(t) for t in texts], bool)
