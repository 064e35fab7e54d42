"""Chooses weights, thresholds and calibration from the ballots cast on labelled pages."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
from scipy.optimize import nnls
from sklearn.linear_model import LogisticRegression

from ocrner.evaluation.polls import THRESHOLDS, Answer, Poll, measure
from ocrner.extraction.ensemble import GRAINS, Ensemble, log_odds
from ocrner.metrics.counts import Counts, Rates
from ocrner.page import NamedPage, by_book

_Item = TypeVar("_Item")

FOLDS = 4
# A voter with less of the weight than this does not repay its running time.
_LEAST_WEIGHT = 0.04


@dataclass(frozen=True)
class Goal:
    """The most recall at a least precision (in percent), or the reverse; else the best F."""

    precision: float = 0.0
    recall: float = 0.0
    grain: str = "coarse"

    def shortfall(self, rates: Rates) -> float:
        return max(self.precision - rates.precision, self.recall - rates.recall, 0)

    def merit(self, rates: Rates) -> tuple[float, float]:
        gain = rates.recall if self.precision else rates.precision if self.recall else rates.f
        return -self.shortfall(rates), gain


def weigh(polls: Sequence[Poll]) -> Ensemble:
    """The soft vote whose weighted probabilities best predict which spans are right."""
    voters = list(polls[0].ballots)
    rows, right = [[1.0] * len(voters)], [True]  # so that no ballots at all still give an answer
    for poll in polls:
        # A name with its title and without is one answer, so its probabilities add.
        by_answer: dict[Answer, list[float]] = {}
        for column, ballot in enumerate(poll.ballots.values()):
            for span, vote in ballot.items():
                row = by_answer.setdefault(poll.answers(span, "coarse")[0], [0.0] * len(voters))
                row[column] += vote.probability
        rows += by_answer.values()
        right += [answer in poll.wanted["coarse"] for answer in by_answer]
    weights = nnls(np.array(rows), np.array(right, float))[0]
    weights[weights < _LEAST_WEIGHT * weights.sum()] = 0
    shares = (weights / weights.sum()).round(3).tolist()
    return Ensemble({v: w for v, w in zip(voters, shares, strict=True) if w}, 0.5, soft=True)


def best_for(goal: Goal, polls: Sequence[Poll], weighed: Ensemble) -> Ensemble:
    """The threshold and grain that best meet the goal or, failing that, come nearest."""
    options = [replace(weighed, threshold=t, grain=grain) for grain in GRAINS for t in THRESHOLDS]
    merits = [goal.merit(counts.rates) for counts in measure(polls, options, goal.grain)]
    # Few pages leave many options level; the middle one is the safest on other pages.
    best = max(merits)
    level = [option for option, merit in zip(options, merits, strict=True) if merit == best]
    level = [option for option in level if option.grain == level[0].grain]
    return calibrated(level[len(level) // 2], polls)


def cross_validated(goal: Goal, polls: Sequence[Poll]) -> Rates:
    """What to expect of `best_for` on other pages: each part is scored as tuned on the rest."""
    total = Counts()
    for rest, part in folds(polls):
        total += measure(part, [best_for(goal, rest, weigh(rest))], goal.grain)[0]
    return total.rates


def folds(items: Sequence[_Item]) -> list[tuple[list[_Item], list[_Item]]]:
    """Splits into the rest and a part, such that each item is in one part."""
    count = min(FOLDS, len(items))
    return [
        ([item for n, item in enumerate(items) if n % count != fold], list(items[fold::count]))
        for fold in range(count)
    ]


def divisible(pages: Sequence[NamedPage]) -> list[list[NamedPage]]:
    """The books or, if they are too few to set some aside, stretches of them."""
    books = by_book(pages)
    if len(books) >= FOLDS:
        return books
    size = max(1, len(pages) // FOLDS)
    return [book[first : first + size] for book in books for first in range(0, len(book), size)]


def calibrated(ensemble: Ensemble, polls: Sequence[Poll]) -> Ensemble:
    """Platt scaling, so that of the names with confidence 0.8, eight in ten are right."""
    # Two made-up candidates keep the fit defined when all the real ones are right, or all wrong.
    supports, right = [0.1, 0.9], [False, True]
    for poll in polls:
        election = poll.election(ensemble)
        supports += map(election.support, election.candidates)
        right += map(poll.is_right, election.candidates)
    fit = LogisticRegression().fit([[log_odds(support)] for support in supports], right)
    slope, intercept = float(fit.coef_[0, 0]), float(fit.intercept_[0])
    return replace(ensemble, calibration=(round(max(slope, 0.0), 3), round(intercept, 3)))
