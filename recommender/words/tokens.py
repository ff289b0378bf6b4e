"""The tokeniser, which splits a text in any script into lower-case words."""

import re
from collections.abc import Iterable

from recommender.words.patterns import Pattern

# Chinese, Japanese, Thai and others put no spaces between words.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
_VOWEL_SIGNS = "\u0300-\u036f\u0900-\u0dff"  # `\w` leaves out those of Indic scripts
_LETTER = rf"[^\W_{_UNSPACED}]"
_SPACED_WORD = rf"c\+\+|[cf]#|{_LETTER}(?:{_LETTER}|[{_VOWEL_SIGNS}])*"
# Unspaced scripts are read as overlapping pairs, so a match consumes only its first character.
_WORD = Pattern(rf"(?=([{_UNSPACED}]{{2}}|{_SPACED_WORD}))(?:[{_UNSPACED}]|\1)")
_DOTNET = re.compile(rb"\.net\b")
_ENDS_WITH_A_HOST = re.compile(rb"(?://|\bwww\.)[\w.-]+$")
LONGEST_HOST = 80  # bytes
_NON_LATIN = Pattern(rf"[\u0400-\u0dff\uac00-\ud7af{_UNSPACED}]{{3}}")
_PAIR = Pattern(rf"[{_UNSPACED}]{{2}}")

# These two control characters never occur in stored text. Each is a chunk that holds no word.
END_OF_TEXT, END_OF_PHRASE = "\x01", "\x02"
_KEPT = f"+#{END_OF_TEXT}{END_OF_PHRASE}".encode()
_PUNCTUATION_TO_SPACE = bytes(
    byte if byte > 127 or chr(byte).isalnum() or byte in _KEPT else ord(" ") for byte in range(256)
)


def words(text: str) -> list[str]:
    """Returns every word of the text, in order."""
    chunks = spaced(text.encode(errors="replace")).split()
    return b"".join(map(words_of_chunk, chunks)).decode().split()


def spaced(text: bytes) -> bytes:
    """The first step of `words`: cuts UTF-8 into lower-case chunks, with spaces for punctuation."""
    return _DOTNET.sub(_dotnet_or_domain, text.lower()).translate(_PUNCTUATION_TO_SPACE)


def _dotnet_or_domain(found: re.Match[bytes]) -> bytes:
    """The ".net" of "ASP.NET" is a word of its own, and that of "https://php.net" is not."""
    end = found.start()
    return (
        found[0] if _ENDS_WITH_A_HOST.search(found.string, end - LONGEST_HOST, end) else b" dotnet"
    )


def words_of_chunk(chunk: bytes) -> bytes:
    """The second step of `words`: returns the words of a chunk, each followed by a space.

    An index needs to take this step only once for each distinct chunk.
    """
    if chunk.isalnum():
        return chunk + b" "
    return " ".join([*_WORD.findall(chunk.decode().lower()), ""]).encode()


def is_non_latin(text: str) -> bool:
    """Whether part of the text is in another script, such as Chinese or Cyrillic."""
    return not text.isascii() and bool(_NON_LATIN.search(text))


def is_unspaced(text: str) -> bool:
    """Whether the text is split into pairs of characters, which a person would not call words."""
    return bool(_PAIR.search(text))


def as_written(word: str, texts: Iterable[str]) -> list[str]:
    """Returns each use of the word in these texts, with its capitals."""
    pattern = rf"(?<![a-z0-9]){re.escape(word)}(?![a-z0-9])"
    return re.findall(pattern, "\n".join(texts), re.IGNORECASE)
