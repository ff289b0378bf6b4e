"""Many tests share a world, and fitting the blend to it again would give the same weights."""

from recommender.blend.fitting import basis, fit

_WEIGHTS = {}  # by basis, as in the database


def fitted_once(corpus):
    if (key := basis(corpus)) not in _WEIGHTS:
        _WEIGHTS[key] = fit(corpus)
    return dict(_WEIGHTS[key])
