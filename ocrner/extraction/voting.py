"""From the voters' ballots to names that never overlap."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from ocrner.extraction.ballot import Ballot, without_overlaps
from ocrner.extraction.ensemble import Ensemble
from ocrner.extraction.tokens import Span, Tokens, runs, shifted

# Sums of weights such as 0.1 + 0.7 must still reach a threshold of 0.8.
_ROUNDING = 1e-9


class Tally(NamedTuple):
    """A span's votes, and the voters' mean probability for it. Tallies sort weakest first."""

    votes: float
    support: float


class Election:
    """The votes, counted once for any threshold and grain."""

    def __init__(self, tokens: Tokens, ballots: Mapping[str, Ballot], ensemble: Ensemble) -> None:
        self._tokens = tokens
        self.tallies: dict[Span, Tally] = {}
        total = sum(ensemble.weights.values())
        for voter, weight in sorted(ensemble.weights.items()):
            for span, (probability, chosen) in ballots[voter].items():
                votes, support = self.tallies.get(span, (0.0, 0.0))
                self.tallies[span] = Tally(
                    votes + weight * (probability if ensemble.soft else chosen),
                    support + weight * probability / total,
                )
        # The one overlap rule. It ignores the threshold, so stricter ensembles nest in looser ones.
        self.candidates = without_overlaps(sorted(self.tallies, key=self._strength, reverse=True))

    def names(self, threshold: float, grain: str) -> list[Span]:
        enough = threshold - _ROUNDING
        if grain == "fine":
            return list(_by_token(self._tokens, self.tallies, enough))
        return [span for span in self.candidates if self.tallies[span].votes >= enough]

    def support(self, span: Span) -> float:
        return self.tallies[span].support if span in self.tallies else 0.0

    def _strength(self, span: Span) -> tuple[Tally, int, int]:
        return self.tallies[span], span.stop - span.first, -span.first


def _by_token(tokens: Tokens, tallies: Mapping[Span, Tally], enough: float) -> Iterable[Span]:
    """Runs of tokens with enough votes, parted where most of those votes start or end a name."""
    types = sorted({span.type for span in tallies})
    if not types:
        return
    starting, stopping = np.zeros((2, len(tokens) + 1, len(types)))
    for (first, stop, type_), tally in tallies.items():
        starting[first, types.index(type_)] += tally.votes
        stopping[stop, types.index(type_)] += tally.votes
    covering = np.cumsum(starting - stopping, axis=0)
    positions, best = np.arange(len(covering)), covering.argmax(1)
    votes = covering[positions, best]
    going_on = votes - starting[positions, best]
    joined = 2 * going_on >= np.maximum(votes, shifted(votes, -1)) - _ROUNDING
    for first, stop in runs(votes >= enough, joined & (best == shifted(best, -1))):
        if span := tokens.trimmed(first, stop, types[best[first]]):
            yield span
