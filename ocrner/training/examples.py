"""Labelled books as arrays to learn from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ocrner.evaluation.polls import Labelled
from ocrner.extraction import tags
from ocrner.extraction.features import Templates
from ocrner.extraction.tokens import Ints
from ocrner.extraction.weights import Vocabulary


class Examples(NamedTuple):
    """For each token, the number of each template's feature, and the wanted tag."""

    features: np.ndarray
    tags: Ints
    page_starts: Ints


def vocabulary_of(books: Sequence[Labelled], templates: Templates, least: int) -> Vocabulary:
    """The features that occur at least `least` times."""
    stretches = (keys for labelled in books for keys in templates.keys(labelled.book))
    seen, counts = zip(*(np.unique(keys, return_counts=True) for keys in stretches), strict=True)
    keys, numbers = np.unique(np.concatenate(seen), return_inverse=True)
    return Vocabulary(keys[np.bincount(numbers, np.concatenate(counts)) >= least])


def examples_of(
    books: Sequence[Labelled], types: Sequence[str], templates: Templates, vocabulary: Vocabulary
) -> Examples:
    numbers = [vocabulary.numbers(keys).T for _, book, _ in books for keys in templates.keys(book)]
    wanted = [tags.encode(spans, len(book.tokens), types) for _, book, spans in books]
    page_lengths = [np.diff(book.tokens.page_starts) for _, book, _ in books]
    return Examples(
        np.concatenate(numbers),
        np.concatenate(wanted),
        np.cumsum(np.concatenate([[0], *page_lengths])),
    )
