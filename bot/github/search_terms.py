"""Someone's text as part of a search, where it cannot open a qualifier or an operator."""

import re


def word(text: str) -> str:
    return "-".join(re.findall(r"\w+", text.lower()))[:50]


def phrase(text: str) -> str:
    return '"{}"'.format(" ".join(re.findall(r"[\w+#.*'-]+", text))[:100])
