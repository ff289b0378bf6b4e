"""Find a word in a whole column of texts in about a millisecond, without decoding any of them."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from recommender.data.packed_bytes import Bytes, byte_blocks, is_between, read_at

Offsets = NDArray[np.int32]

_IN_WORDS = b"abcdefghijklmnopqrstuvwxyz0123456789+#"
_KEPT = _IN_WORDS + b"\x1f" + bytes(range(128, 256))
# ASCII letters go to lower case and punctuation to a space. The separator of texts stays.
_FOLD = bytes(byte if byte in _KEPT else ord(" ") for byte in bytes(range(256)).lower())
_FOLDED = np.frombuffer(_FOLD, np.uint8)
_GOES_ON = np.isin(_FOLDED, list(_IN_WORDS))
_HEAD = 4  # bytes of each word that are indexed
_LONGEST = 256  # bytes of a phrase that are compared


class WordSearch:
    """Keeps where each word starts and its first bytes. The rest is compared in the text."""

    def __init__(self, packed: bytes) -> None:
        self._bytes = np.frombuffer(packed, np.uint8)
        self._blocks: list[tuple[Offsets, NDArray[np.uint32]]] = []
        for first, block in byte_blocks(packed):
            before = packed[first - 1] if first else 0
            starts = np.flatnonzero(_starts_a_word(block, before)).astype(np.int32) + first
            self._blocks.append((starts, read_at(packed, starts, _HEAD)))

    def offsets(self, phrases: Iterable[str], *, whole: bool) -> Offsets:
        """Where in the bytes a word starts one of these, in any letter case and punctuation."""
        found: list[Offsets] = [np.empty(0, np.int32)]
        for phrase in phrases:
            for spelling in _spellings(phrase):
                offsets = self._find(spelling, whole)
                if phrase.startswith("."):  # .NET is not a neural net
                    offsets = offsets[(offsets > 0) & (self._bytes[offsets - 1] == ord("."))]
                found.append(offsets)
        return np.concatenate(found)

    def _find(self, phrase: bytes, whole: bool) -> Offsets:
        text, head = self._bytes, phrase[:_HEAD].partition(b" ")[0]
        wanted, bits = int.from_bytes(head, "little"), (1 << 8 * len(head)) - 1
        offsets: Offsets = np.concatenate(
            [
                starts.compress((heads if len(head) == _HEAD else heads & bits) == wanted)
                for starts, heads in self._blocks
            ]
        )
        if not len(offsets):
            return offsets
        offsets = offsets[offsets + len(phrase) <= len(text)]
        for place in range(len(head), len(phrase)):
            offsets = offsets[_FOLDED[text[offsets + place]] == phrase[place]]
        if whole and phrase[-1] in _IN_WORDS:
            ends = offsets + len(phrase)
            offsets = offsets[(ends == len(text)) | ~_GOES_ON[text.take(ends, mode="clip")]]
        return offsets


def _starts_a_word(block: Bytes, before: int) -> NDArray[np.bool_]:
    """`before` is the byte that precedes the block."""
    text = np.concatenate([np.array([before], np.uint8), block])
    lower_case = (text | 0x20).view(np.uint8)
    is_alphanumeric = is_between(lower_case, "a", "z") | is_between(text, "0", "9")
    starts: NDArray[np.bool_] = is_alphanumeric[1:] > is_alphanumeric[:-1]
    # Many scripts put no space before a word, so any character beyond ASCII may start one.
    starts |= (block >= 0xC0) | (block == ord("+")) | (block == ord("#"))
    return starts


@lru_cache(1024)
def _spellings(phrase: str) -> frozenset[bytes]:
    forms = phrase.lower(), phrase.capitalize(), phrase.upper()
    return frozenset(map(_folded, forms)) - {b""}


def _folded(phrase: str) -> bytes:
    return b" ".join(phrase.encode(errors="replace").translate(_FOLD).split())[:_LONGEST]
