"""Make text from outside safe to store, log, print or post."""

import re

# Controls steer terminals, direction overrides disguise text, and XML has no place for the rest.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
ZERO_WIDTH_SPACE = "\u200b"
# Mentions, references and URLs are found after backslashes are removed, so each must be split.
_LINKED = re.compile(
    r"@|#(?=\d)|GH(?=-\d)|:(?=//)|www(?=\.)|github(?=\.com)|<(?=[!#])|\](?=\()", re.IGNORECASE
)


def plain(text: str) -> str:
    """One line, with nothing in it that a terminal would obey."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def defuse(words: str) -> str:
    """Looks the same, but pings nobody and links to nothing, on GitHub or in a chat."""
    return _LINKED.sub(rf"\g<0>{ZERO_WIDTH_SPACE}", words)
