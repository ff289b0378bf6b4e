"""Make text from outside safe to store, log or print."""

import re

# Controls steer terminals, direction overrides disguise text, and XML has no place for the rest.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def plain(text: str) -> str:
    """One line, with nothing in it that a terminal would obey."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())
