"""From the voters' ballots to names that never overlap."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ocrner.extraction.ballot import Ballot, without_overlaps
from ocrner.extraction.ensemble import Ensemble
from ocrner.extraction.tokens import Flags, Span, Tokens, runs, shifted

# Sums of weights such as 0.1 + 0.7 must still reach a threshold of 0.8.
_ROUNDING = 1e-9


class Tally(NamedTuple):
    """A span's votes, and the voters' mean probability for it. Tallies sort weakest first."""

    votes: float
    support: float


class _TokenVotes(NamedTuple):
    """For each token: the votes for its best type, that type, and if it goes on with a name."""

    votes: np.ndarray
    types: np.ndarray
    joined: Flags


class Election:
    """The votes, counted once for any threshold and grain."""

    def __init__(self, tokens: Tokens, ballots: Mapping[str, Ballot], ensemble: Ensemble) -> None:
        self._tokens, self._ballots = tokens, ballots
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
        if grain == "fine" and self.tallies:
            votes, types, joined = self._by_token
            found = ((first, stop, types[first]) for first, stop in runs(votes >= enough, joined))
            return [span for run in found if (span := self._tokens.trimmed(*run))]
        return [span for span in self.candidates if self.tallies[span].votes >= enough]

    def support(self, span: Span) -> float:
        return self.tallies[span].support if span in self.tallies else 0.0

    def backers(self, span: Span) -> tuple[str, ...]:
        """Who chose the name; if none did, who thought any of its tokens part of a name."""
        ballots = self._ballots.items()
        if choosers := [voter for voter, votes in ballots if span in votes and votes[span].chosen]:
            return tuple(choosers)
        positions = range(span.first, span.stop)
        return tuple(
            voter for voter, seen in self._touched.items() if not seen.isdisjoint(positions)
        )

    @cached_property
    def _touched(self) -> dict[str, set[int]]:
        return {
            voter: {position for first, stop, _ in votes for position in range(first, stop)}
            for voter, votes in self._ballots.items()
        }

    def _strength(self, span: Span) -> tuple[Tally, int, int]:
        return self.tallies[span], span.stop - span.first, -span.first

    @cached_property
    def _by_token(self) -> _TokenVotes:
        types = sorted({span.type for span in self.tallies})
        starting, stopping = np.zeros((2, len(self._tokens) + 1, len(types)))
        for (first, stop, type_), tally in self.tallies.items():
            starting[first, types.index(type_)] += tally.votes
            stopping[stop, types.index(type_)] += tally.votes
        covering = np.cumsum(starting - stopping, axis=0)
        positions, best = np.arange(len(covering)), covering.argmax(1)
        votes = covering[positions, best]
        # Neighbours part where most of the votes for either start or end a name between them.
        going_on = votes - starting[positions, best]
        joined = 2 * going_on >= np.maximum(votes, shifted(votes, -1)) - _ROUNDING
        return _TokenVotes(
            votes, np.array(types, object)[best], joined & (best == shifted(best, -1))
        )
