"""Chooses weights, thresholds and calibration from the ballots cast on labelled pages."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from scipy.optimize import nnls
from sklearn.linear_model import LogisticRegression

from ocrner.extraction.book import Voter
from ocrner.extraction.ensemble import GRAINS, Ensemble, log_odds
from ocrner.extraction.tokens import Span
from ocrner.extraction.voting import Election
from ocrner.metrics import grains
from ocrner.metrics.counts import Counts, Rates
from ocrner.page import Name
from ocrner.training.examples import Labelled

Answer = tuple[int, str, grains.Offsets | int]

THRESHOLDS = (0.01, 0.02, 0.03, *(n / 20 for n in range(1, 18)), *(n / 100 for n in range(88, 100)))
# A voter with less of the weight than this does not repay its running time.
_LEAST_WEIGHT = 0.04


@dataclass(frozen=True)
class Goal:
    """The most recall at a least precision, or the reverse, in percent; with neither, the best F."""

    precision: float = 0.0
    recall: float = 0.0
    grain: str = "coarse"

    def shortfall(self, rates: Rates) -> float:
        return max(self.precision - rates.precision, self.recall - rates.recall, 0)

    def merit(self, rates: Rates) -> tuple[float, float]:
        gain = rates.recall if self.precision else rates.precision if self.recall else rates.f
        return -self.shortfall(rates), gain


class Poll:
    """The ballots on one labelled book, from voters that did not learn from it."""

    def __init__(self, labelled: Labelled, voters: Mapping[str, Voter], types: Sequence[str]):
        self.book = labelled.book
        self.ballots = {name: self.book.ballot(voter) for name, voter in voters.items()}
        self.answers = cache(self._answers)
        spans = [span for span in labelled.spans if span.type in types]
        self.wanted = {grain: self._all_answers(spans, grain) for grain in GRAINS}

    def election(self, ensemble: Ensemble) -> Election:
        return Election(self.book.tokens, self.ballots, ensemble)

    def counts(self, spans: Iterable[Span], grain: str) -> Counts:
        return Counts.of(self._all_answers(spans, grain), self.wanted[grain])

    def is_right(self, span: Span) -> bool:
        return self.answers(span, "coarse")[0] in self.wanted["coarse"]

    def _all_answers(self, spans: Iterable[Span], grain: str) -> set[Answer]:
        return {answer for span in spans for answer in self.answers(span, grain)}

    def _answers(self, span: Span, grain: str) -> list[Answer]:
        page = int(self.book.tokens.page_ids[span.first])
        text, name = self.book.tokens.pages[page].text, Name(*self.book.offsets(span))
        return [(page, span.type, answer) for answer in grains.ANSWERS[grain](text, name)]


def measure(polls: Sequence[Poll], ensembles: Sequence[Ensemble], grain: str) -> list[Counts]:
    """How ensembles fare that differ only in their thresholds and grains."""
    totals = [Counts()] * len(ensembles)
    for poll in polls:
        election = poll.election(ensembles[0])
        for n, ensemble in enumerate(ensembles):
            totals[n] += poll.counts(election.names(ensemble.threshold, ensemble.grain), grain)
    return totals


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
    level = [option for option, merit in zip(options, merits, strict=True) if merit == max(merits)]
    level = [option for option in level if option.grain == level[0].grain]
    return calibrated(level[len(level) // 2], polls)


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
