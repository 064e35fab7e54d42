"""From comparisons to probabilities, with no labelled pairs: expectation-maximisation."""

from collections.abc import Sequence

import numpy as np

from ocrner.matching.candidates import Indexes
from ocrner.matching.fields import UNKNOWN, UNLISTED, Comparison, Floats

_ROUNDS = 15
_EXCHANGES = 3
# What is expected counts for as many pairs as this.
_PRIOR_PAIRS = 100
_EXPECTED_OVERLAP = 0.3
_LARGEST_LOG_ODDS = 25


def weight(comparison: Comparison, rates: Sequence[float] | Floats) -> Floats:
    """The log of how much likelier each pair's level is for one person than for two."""
    ratios = np.asarray(rates)[comparison.levels] / comparison.chances
    return np.where(comparison.levels == UNKNOWN, 0, np.log(ratios))


def probabilities(
    ones: Indexes,
    others: Indexes,
    comparisons: Sequence[Comparison],
    expected: Sequence[Sequence[float]],
    sizes: tuple[int, int],
) -> Floats:
    """The probability of each pair of records, given that a record has one match at most."""
    rates: list[Floats] = [np.array(shares) for shares in expected]
    matches = _EXPECTED_OVERLAP * min(sizes)
    for _ in range(_ROUNDS):
        unmatched = [max(size - matches, 1) for size in sizes]
        prior = matches / min(unmatched) / (max(unmatched) + UNLISTED)
        log_odds = np.log(prior) + sum(map(weight, comparisons, rates))
        belief = _compete(ones, others, np.exp(np.minimum(log_odds, _LARGEST_LOG_ODDS)))
        rates = [_rates(c, belief, shares) for c, shares in zip(comparisons, expected, strict=True)]
        overlap = (belief.sum() + _PRIOR_PAIRS * _EXPECTED_OVERLAP) / (min(sizes) + _PRIOR_PAIRS)
        matches = overlap * min(sizes)
    return belief


def _rates(comparison: Comparison, belief: Floats, expected: Sequence[float]) -> Floats:
    seen = np.bincount(comparison.levels - UNKNOWN, belief, len(expected) + 1)[1:]
    rates: Floats = (seen + _PRIOR_PAIRS * np.array(expected)) / (seen.sum() + _PRIOR_PAIRS)
    return rates


def _compete(ones: Indexes, others: Indexes, odds: Floats) -> Floats:
    """Belief propagation: a pair's odds shrink as either record is claimed by another pair."""
    offered = odds
    for _ in range(_EXCHANGES):
        claims = odds / (1 + np.bincount(ones, offered)[ones] - offered)
        offered = odds / (1 + np.bincount(others, claims)[others] - claims)
    return offered / (1 + np.bincount(ones, offered)[ones])
