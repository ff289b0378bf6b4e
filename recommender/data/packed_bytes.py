"""Read many megabytes of UTF-8 text with NumPy, without decoding or copying it."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

BLOCK = 1 << 19  # bytes; work on this much stays in the processor's cache

Bytes = NDArray[np.uint8]


def byte_blocks(packed: bytes) -> Iterator[tuple[int, Bytes]]:
    """Each block after its offset. There is always one."""
    whole = np.frombuffer(packed, np.uint8)
    return ((first, whole[first : first + BLOCK]) for first in range(0, len(whole) + 1, BLOCK))


def read_at(packed: bytes, offsets: NDArray[np.integer], width: int) -> NDArray[Any]:
    """The `width` bytes at each offset as an unsigned number, with ASCII letters in lower case.

    The first byte is the lowest. Those past the end are 0.
    """
    padded = packed.ljust(width, b"\0")
    last = len(padded) - width
    windows: NDArray[Any] = np.ndarray(last + 1, f"<u{width}", padded, strides=(1,))
    found: NDArray[Any] = windows[np.minimum(offsets, last)]
    near_end = np.flatnonzero(offsets > last)
    found[near_end] >>= (8 * (offsets[near_end] - last)).astype(found.dtype)
    each = found.view(np.uint8)
    each += is_between(each, "A", "Z") * np.uint8(ord("a") - ord("A"))
    return found


def is_between(values: Bytes, lowest: str, highest: str) -> NDArray[np.bool_]:
    # Unsigned subtraction wraps around, so one comparison checks both ends.
    return values - np.uint8(ord(lowest)) <= ord(highest) - ord(lowest)
