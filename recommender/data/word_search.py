"""Find a word in a whole column of texts in about a millisecond, without decoding any of them."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

_IN_WORDS = b"abcdefghijklmnopqrstuvwxyz0123456789+#"
_KEPT = _IN_WORDS + b"\x1f" + bytes(range(128, 256))
# ASCII letters go to lower case and punctuation to a space. The separator of texts stays.
_FOLD = bytes(byte if byte in _KEPT else ord(" ") for byte in bytes(range(256)).lower())
_GOES_ON = np.isin(np.arange(256), list(_IN_WORDS))
_HEAD = 4  # bytes of each word that are indexed
_LONGEST = 256  # bytes of a phrase that are compared


class WordSearch:
    def __init__(self, packed: bytes) -> None:
        text = b"".join([b" ", packed.translate(_FOLD), b" " * (_LONGEST + 1)])
        self._unfolded = np.frombuffer(packed, np.uint8)
        self._bytes = np.frombuffer(text, np.uint8)
        is_alphanumeric = self._bytes.view(np.int8) >= ord("0")
        self._starts = np.flatnonzero(is_alphanumeric[1:] > is_alphanumeric[:-1])
        windows: NDArray[np.uint32] = np.ndarray(len(text) - _HEAD, "<u4", text, 1, strides=(1,))
        self._heads = windows[self._starts]

    def offsets(self, phrases: Iterable[str], *, whole: bool) -> NDArray[np.intp]:
        """Where in the bytes a word starts one of these, in any letter case and punctuation."""
        found = [np.empty(0, np.intp)]
        for phrase in phrases:
            forms = phrase.lower(), phrase.capitalize(), phrase.upper()
            for spelling in {_folded(form) for form in forms} - {b""}:
                offsets = self._find(spelling, whole)
                if phrase.startswith("."):  # .NET is not a neural net
                    offsets = offsets[self._unfolded[offsets - 1] == ord(".")]
                found.append(offsets)
        return np.concatenate(found)

    def _find(self, phrase: bytes, whole: bool) -> NDArray[np.intp]:
        text = self._bytes[1:]
        if phrase[:1].isalnum():
            head = phrase[:_HEAD]
            heads = self._heads if len(head) == _HEAD else self._heads & (1 << 8 * len(head)) - 1
            offsets: NDArray[np.intp] = self._starts[heads == int.from_bytes(head, "little")]
        else:  # many scripts put no space before a word
            offsets = np.flatnonzero(text[: -_LONGEST - 1] == phrase[0])
        for place, byte in enumerate(phrase[1:], 1):
            offsets = offsets[text[offsets + place] == byte]
        if whole and phrase[-1] in _IN_WORDS:
            offsets = offsets[~_GOES_ON[text[offsets + len(phrase)]]]
        return offsets


def _folded(phrase: str) -> bytes:
    return b" ".join(phrase.encode(errors="replace").translate(_FOLD).split())[:_LONGEST]
