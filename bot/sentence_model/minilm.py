"""all-MiniLM-L6-v2 on ONNX Runtime."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from hashlib import blake2b
from pathlib import Path

import numpy as np
import onnxruntime
from scipy.sparse import csr_array
from tokenizers import Tokenizer, Truncation

from bot.sentence_model.files import CHECKSUMS, NETWORK, TOKENIZER
from recommender.data.snapshot import Floats
from recommender.search.meaning import unit
from storage.vectors import keep_vectors, kept_vectors

MOST_TOKENS = 32  # time grows with length, and a description says what it is at its start
THREADS = min(os.cpu_count() or 1, 4)
# The network's first layer has a vector for each piece of a word, as bytes that count from -128.
# ONNX Runtime does not show it, but the checksum fixes where it lies in the file.
TABLE_OFFSET, PIECES, WIDTH = 288_599, 30_522, 384


class MiniLM:
    def __init__(self, folder: Path, kept: Path) -> None:
        """`folder` must have been verified. Vectors are kept in the file `kept`."""
        tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=MOST_TOKENS)
        self._tokenizer, self._kept = tokenizer.compile(), kept
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # texts are so short that threads do better with one each
        self._network = onnxruntime.InferenceSession(
            folder / NETWORK, options, ["CPUExecutionProvider"]
        )
        table = np.fromfile(folder / NETWORK, np.uint8, PIECES * WIDTH, offset=TABLE_OFFSET)
        self._table = table.reshape(PIECES, WIDTH)

    def sentences(self, texts: Sequence[str]) -> Floats:
        keys = [_key(text) for text in texts]
        vectors = kept_vectors(self._kept, keys)
        if new := {key: text for key, text in zip(keys, texts, strict=True) if key not in vectors}:
            with ThreadPoolExecutor(THREADS) as threads:
                made = dict(zip(new, threads.map(self._embed, new.values()), strict=True))
            keep_vectors(self._kept, made)
            vectors |= made
        packed = b"".join(map(vectors.__getitem__, keys))
        return np.frombuffer(packed, "<f2").reshape(-1, WIDTH).astype(np.float32)

    def words(self, words: Sequence[str]) -> Floats:
        encoded = self._tokenizer.encode_batch(list(words), add_special_tokens=False)
        pieces = [encoding.ids for encoding in encoded]
        used, columns = np.unique([piece for ids in pieces for piece in ids], return_inverse=True)
        starts = np.cumsum([0, *map(len, pieces)])
        counts = csr_array((np.ones(len(columns), "f4"), columns, starts), (len(words), len(used)))
        return unit(counts @ (self._table[used.astype(np.intp)].astype(np.float32) - 128))

    def _embed(self, text: str) -> bytes:
        """Alone, because the quantised network scales its numbers by the largest in a batch; and
        rounded as it is kept, so that a kept vector and a new one are the same."""
        ids = np.array([self._tokenizer.encode(text).ids], np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        [[tokens]] = self._network.run(None, inputs)
        return unit(tokens.mean(axis=0)).astype("<f2").tobytes()


def _key(text: str) -> bytes:
    """Changes with whatever a vector depends on."""
    recipe = f"{CHECKSUMS[NETWORK]} {onnxruntime.__version__} {MOST_TOKENS} {text}"
    return blake2b(recipe.encode(), digest_size=16).digest()
