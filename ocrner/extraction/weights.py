"""A row of numbers for each known feature, and their sum for each token."""

from collections.abc import Mapping
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ocrner.extraction.book import Book
from ocrner.extraction.chain import Floats
from ocrner.extraction.features import EVERY_TOKEN, Keys, Templates

_BUCKET_BITS = 18
_BUCKET_SHIFT = np.uint64(64 - _BUCKET_BITS)


class Vocabulary:
    """Numbers the known feature keys; any other gets the number after the last."""

    def __init__(self, sorted_keys: Keys) -> None:
        self.keys = sorted_keys
        self._padded = np.append(sorted_keys, np.uint64(2**64 - 1))
        sizes = np.bincount((sorted_keys >> _BUCKET_SHIFT).astype(int), minlength=2**_BUCKET_BITS)
        self._bucket_starts = (np.cumsum(sizes) - sizes).astype(np.int32)

    def __len__(self) -> int:
        return len(self.keys)

    def numbers(self, keys: Keys) -> NDArray[np.int32]:
        # Most keys are first in their bucket, which is much quicker to try than a search.
        at = self._bucket_starts.take((keys >> _BUCKET_SHIFT).view(np.int64))
        further = self._padded.take(at) < keys
        at[further] = self._padded.searchsorted(keys[further])
        at[self._padded.take(at) != keys] = len(self)
        return at


class Weights:
    def __init__(self, templates: Templates, vocabulary: Vocabulary, rows: Floats) -> None:
        self.templates, self.vocabulary = templates, vocabulary
        self._rows = np.vstack([rows, np.zeros(rows.shape[1])], dtype=np.float32)

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        rows = arrays["rows"] * arrays["scales"].astype(np.float32)
        return cls(Templates(arrays["templates"].tolist()), Vocabulary(arrays["keys"]), rows)

    def arrays(self) -> dict[str, np.ndarray]:
        """For saving: a byte a weight, with a scale for each row."""
        rows = self._rows[:-1]
        scales = (np.abs(rows).max(1, keepdims=True) / 126 + 1e-6).astype(np.float16)
        return {
            "templates": np.array(self.templates.templates),
            "keys": self.vocabulary.keys,
            "rows": np.rint(rows / scales).astype(np.int8),
            "scales": scales,
        }

    def sums(self, book: Book, within: slice = EVERY_TOKEN) -> Floats:
        stretches = map(self.vocabulary.numbers, self.templates.keys(book, within))
        return np.concatenate([self._rows.take(numbers, axis=0).sum(0) for numbers in stretches])
