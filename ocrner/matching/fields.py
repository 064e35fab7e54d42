"""Comparing one field of many pairs of records at once, after Fellegi and Sunter.

A comparison gives each pair a level of agreement, and the chance of the right record's value, at
that level, if the two are strangers. How often true pairs reach each level is then learnt.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from ocrner.linking.spelling import Likeness
from ocrner.matching.candidates import Indexes

Floats = NDArray[np.float64]

UNKNOWN = -1
# A file is taken for part of a population with this many more people, as the shipped tables
# describe them. So a short list neither makes its own names common nor its matches certain.
UNLISTED = 2000
# About how many other words are as alike to a word as this.
_SPREAD = {
    Likeness.DIFFERENT: 100,
    Likeness.NEAR: 12,
    Likeness.INITIAL: 1,
    Likeness.NICKNAME: 2,
    Likeness.VARIANT: 4,
    Likeness.SAME: 1,
}
_INITIALS = 15
_YEAR_GAPS = np.array([0, 1, 2, 4, 7, 12, 25])
_SPAN_OF_YEARS = 200


class Comparison(NamedTuple):
    levels: NDArray[np.int8]
    chances: Floats


class Field(Protocol):
    # How often true pairs are expected to reach each level, until the files show otherwise.
    expected: Sequence[float]

    def compare(self, ones: Indexes, others: Indexes) -> Comparison: ...


class Values:
    """A field whose values are equal or not. `share` tells how common a value is at large."""

    def __init__(
        self,
        left: Sequence[str],
        right: Sequence[str],
        share: Callable[[str], float],
        expected: Sequence[float],
    ) -> None:
        codes = {"": 0}
        self.left, self.right = (
            np.array([codes.setdefault(value, len(codes)) for value in side])
            for side in (left, right)
        )
        self.values, self.expected = list(codes), expected
        counts = np.bincount(self.right, minlength=len(codes))
        counts[0] = 0
        at_large = np.array([share(value) for value in codes])
        self.shares = (counts + UNLISTED * at_large) / (counts.sum() + UNLISTED)

    def compare(self, ones: Indexes, others: Indexes) -> Comparison:
        left, right = self.left[ones], self.right[others]
        levels = np.where((left > 0) & (right > 0), left == right, UNKNOWN).astype(np.int8)
        return Comparison(
            levels, np.where(left == right, self.shares[right], 1 - self.shares[left])
        )


class Words:
    """A field of names, whose levels are the linker's degrees of likeness."""

    def __init__(self, values: Values, likeness: Callable[[str, str], Likeness]) -> None:
        self.values, self.likeness, self.expected = values, likeness, values.expected

    def compare(self, ones: Indexes, others: Indexes) -> Comparison:
        words, right = self.values.values, self.values.right[others]
        pairs, which = np.unique(self.values.left[ones] * len(words) + right, return_inverse=True)
        distinct = [
            self.likeness(words[one], words[other]) if one and other else UNKNOWN
            for one, other in (divmod(pair, len(words)) for pair in pairs.tolist())
        ]
        levels = np.array(distinct, np.int8)[which]
        chances = np.minimum(
            np.array(list(_SPREAD.values()))[levels] * self.values.shares[right], 1
        )
        return Comparison(levels, np.where(levels == Likeness.INITIAL, 1 / _INITIALS, chances))


class Years:
    """A field of years, whose levels go by how far apart they are."""

    expected: Sequence[float] = 0.5, 0.3, 0.1, 0.06, 0.025, 0.01, 0.004, 0.001

    def __init__(self, left: Sequence[int], right: Sequence[int]) -> None:
        self.left, self.right = np.array(left), np.array(right)
        counts = np.bincount(self.right)
        self.shares = (counts + UNLISTED / _SPAN_OF_YEARS) / (counts[1:].sum() + UNLISTED)

    def compare(self, ones: Indexes, others: Indexes) -> Comparison:
        left, right = self.left[ones], self.right[others]
        levels = np.searchsorted(_YEAR_GAPS, abs(left - right))
        years_at_level = np.diff([0, *(2 * _YEAR_GAPS + 1), 2 * _SPAN_OF_YEARS])
        return Comparison(
            np.where((left > 0) & (right > 0), levels, UNKNOWN).astype(np.int8),
            years_at_level[levels] * self.shares[right],
        )
