"""Telling the bearers of one name apart by the words round it, after Pedersen et al. (2006).

A word's vector is its row in a matrix of associated bigrams. A context is the mean of its words'
vectors, so two contexts are close if their words keep the same company, even with no word in
common. To that are added the words that the contexts do share, which is all that a few can offer.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
import regex
from numpy.typing import NDArray

from ocrner import wordlists
from ocrner.errors import OcrnerError

Matrix = NDArray[np.float32]

WINDOW = 50
# Fewer contexts than this are not taken for a bearer of their own.
FEWEST_CONTEXTS = 3
_BIGRAMS = _SHARED_WORDS = 500
_FEW_CONTEXTS = 200
_MOST_BEARERS = 5
_RESTARTS, _ITERATIONS = 4, 20
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]+")


def tell_apart(
    contexts: Sequence[str],
    k: int | None = None,
    *,
    corpus: Iterable[str] = (),
    own_bigrams: bool = True,
    clarity: float = 0.1,
) -> list[int]:
    """A number for each context, the same for the same bearer, counted from 0 as they appear.

    Bigrams come from the contexts if `own_bigrams`, and from the texts of `corpus`. Without `k`,
    the number of bearers with the best silhouette is taken, or one if that is under `clarity`.
    """
    if k is not None and k < 1:
        raise OcrnerError(f"cannot look for {k} bearers; give 1 or more")
    texts = [_words(context) for context in contexts]
    sources = [*(texts if own_bigrams else ()), *map(_words, corpus)]
    vectors = _unit(np.hstack([_second_order(texts, _bigrams(sources)), _first_order(texts)]))
    if k is not None:
        labels = _k_means(vectors, min(k, len(texts)))
    else:
        labels = np.zeros(len(texts), np.intp)
        for count in range(2, min(_MOST_BEARERS, len(texts) // FEWEST_CONTEXTS) + 1):
            grouping = _k_means(vectors, count)
            if (silhouette := _silhouette(vectors, grouping)) <= clarity:
                break
            # A further bearer must earn their place.
            labels, clarity = grouping, 1.25 * silhouette
    numbers: dict[int, int] = {}
    return [numbers.setdefault(label, len(numbers)) for label in labels.tolist()]


def context_of(text: str, start: int, end: int) -> str:
    """The words round `text[start:end]`, without it."""
    reach = 10 * WINDOW
    before, after = text[max(start - reach, 0) : start].split(), text[end : end + reach].split()
    return " ".join(before[-WINDOW // 2 :] + after[: WINDOW // 2])


def _words(text: str) -> list[str]:
    """A stop word is left as an empty string, so that no bigram spans it."""
    stop = wordlists.shipped("stop")
    return ["" if word in stop else word for word in _WORD.findall(text.lower())]


def _bigrams(texts: Sequence[list[str]]) -> dict[tuple[str, str], float]:
    """The bigrams of highest pointwise mutual information, with that value."""
    words = Counter(word for text in texts for word in text)
    counts = Counter(pair for text in texts for pair in pairwise(text) if all(pair))
    fewest, total = 2 if len(texts) <= _FEW_CONTEXTS else 5, words.total()
    ranked = sorted(
        (-math.log(count * total / words[pair[0]] / words[pair[1]]), pair)
        for pair, count in counts.items()
        if count >= fewest
    )
    return {pair: -value for value, pair in ranked[:_BIGRAMS]}


def _second_order(texts: Sequence[list[str]], bigrams: dict[tuple[str, str], float]) -> Matrix:
    firsts, seconds = (_numbered(pair[side] for pair in bigrams) for side in (0, 1))
    association = np.zeros((len(firsts), len(seconds)), np.float32)
    for (first, second), value in bigrams.items():
        association[firsts[first], seconds[second]] = value
    return _unit(_presence(texts, firsts) @ association)


def _first_order(texts: Sequence[list[str]]) -> Matrix:
    spread = Counter(word for text in texts for word in dict.fromkeys(text) if word)
    shared = [(word, count) for word, count in spread.most_common(_SHARED_WORDS) if count > 1]
    rarity = np.log([len(texts) / count for _, count in shared], dtype=np.float32)
    return _unit(_presence(texts, _numbered(word for word, _ in shared)) * rarity)


def _numbered(words: Iterable[str]) -> dict[str, int]:
    return {word: number for number, word in enumerate(dict.fromkeys(words))}


def _presence(texts: Sequence[list[str]], columns: dict[str, int]) -> Matrix:
    matrix = np.zeros((len(texts), len(columns)), np.float32)
    for row, text in zip(matrix, texts, strict=True):
        row[[columns[word] for word in text if word in columns]] = 1
    return matrix


def _unit(matrix: Matrix) -> Matrix:
    scaled: Matrix = matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-9)
    return scaled


def _k_means(vectors: Matrix, k: int) -> NDArray[np.intp]:
    """Spherical k-means. scikit-learn's is Euclidean, and takes a second to import."""
    best, best_fit = np.zeros(len(vectors), np.intp), -math.inf
    chance = np.random.default_rng(0)
    for _ in range(_RESTARTS if k > 1 else 0):
        # Each further seed is drawn from the contexts least like the seeds so far.
        centres = vectors[[chance.integers(len(vectors))]]
        while len(centres) < k:
            distance = (1.001 - (vectors @ centres.T).max(axis=1).astype(float)) ** 2
            distance *= vectors.any(axis=1) + 1e-9
            centres = np.vstack(
                [centres, vectors[chance.choice(len(vectors), p=distance / distance.sum())]]
            )
        labels = np.full(len(vectors), -1, np.intp)
        for _ in range(_ITERATIONS):
            closeness = vectors @ centres.T
            if np.array_equal(labels, labels := closeness.argmax(axis=1)):
                break
            centres = _unit(np.eye(k, dtype=np.float32)[labels].T @ vectors)
        if (fit := closeness.max(axis=1).sum()) > best_fit:
            best, best_fit = labels, fit
    return best


def _silhouette(vectors: Matrix, labels: NDArray[np.intp]) -> float:
    """The mean silhouette by cosine, in linear time from each group's sum."""
    members = labels[:, None] == np.unique(labels)
    sizes = members.sum(axis=0)
    if len(sizes) < 2 or sizes.min() < FEWEST_CONTEXTS:
        return 0
    closeness = vectors @ (members.T @ vectors).T - members * (vectors**2).sum(axis=1)[:, None]
    distance = 1 - closeness / (sizes - members)
    within, between = distance[members], np.where(members, np.inf, distance).min(axis=1)
    return float(np.mean((between - within) / np.maximum(np.maximum(within, between), 1e-9)))
