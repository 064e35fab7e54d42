"""CLGIN: NEIG's list, pruned and extended by the rest of the book, as a tagger feature."""

import numpy as np

from ocrner.extraction import neig
from ocrner.extraction.book import Book
from ocrner.extraction.lexicon import Case
from ocrner.extraction.tokens import Flags, Gap, Ints, shifted

_CONTEXT = (-3, -2, -1, 1, 2, 3)
_CONTEXT_WORDS = 40
_WORDS_A_CLUSTER, _MOST_CLUSTERS = 50, 40
_COMMON = 3  # digits of a count in the list of common words
_SUFFIX_LETTERS = 3
# A group of words is rich or poor in listed ones at these multiples of the book's own share.
_RICH, _POOR, _SMALLEST_GROUP = 2.0, 0.5, 5
_BOUND = 0.75


def evidence(book: Book) -> Ints:
    """For each token: 1 if NEIG lists its word, plus 2 if the refined list does."""
    lexicon, words = book.lexicon, book.lexicon.word_ids
    bursty, uses = neig.bursty_words(book), np.bincount(words)
    if not bursty.any():
        return np.zeros_like(words)
    common = (lexicon.magnitude("words") >= _COMMON) | (lexicon.case == Case.LOWER)
    possible = neig.candidates(book) & (2 * np.bincount(words, common) <= uses)

    by_context = _richness(_clusters(words, uses), bursty)
    listed = possible & np.where(bursty, by_context > _POOR, by_context > _RICH)
    listed |= possible & (_richness(_suffixes(book), listed) > _RICH)
    beside = (shifted(listed[words], -1) & (book.tokens.gaps == Gap.SPACE)) | shifted(
        listed[words] & (book.tokens.gaps == Gap.SPACE), 1
    )
    listed |= possible & (uses > 1) & (np.bincount(words, beside) >= _BOUND * uses)
    return np.take(bursty + 2 * listed, words)


def _clusters(words: Ints, uses: Ints) -> Ints:
    """Groups the words by which of the book's commonest words stand near them."""
    from sklearn.cluster import MiniBatchKMeans  # slow to import, and off by default

    rank = np.minimum(np.argsort(np.argsort(-uses, kind="stable")), _CONTEXT_WORDS)
    contexts = np.zeros((len(uses), len(_CONTEXT), _CONTEXT_WORDS + 1), np.float32)
    for column, offset in enumerate(_CONTEXT):
        np.add.at(contexts[:, column], (words, rank[shifted(words, offset)]), 1)
    profiles = np.sqrt(contexts.reshape(len(uses), -1) / uses[:, None])
    count = min(len(uses) // _WORDS_A_CLUSTER + 1, _MOST_CLUSTERS)
    return np.asarray(MiniBatchKMeans(count, random_state=0).fit_predict(profiles))


def _suffixes(book: Book) -> Ints:
    """Groups the words by their last letters."""
    endings = [word[-_SUFFIX_LETTERS:] for word in book.lexicon.words]
    return np.unique(endings, return_inverse=True)[1]


def _richness(groups: Ints, listed: Flags) -> np.ndarray:
    """How many times the usual share of listed words each word's group holds; 1 if it is small."""
    sizes = np.bincount(groups)[groups]
    shares = np.bincount(groups, listed)[groups] / sizes
    return np.where(sizes >= _SMALLEST_GROUP, shares / max(listed.mean(), 1e-9), 1)
