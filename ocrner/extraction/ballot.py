"""What a voter hands in."""

from collections.abc import Iterable
from typing import NamedTuple

from ocrner.extraction.tokens import Span


class Vote(NamedTuple):
    """How likely a span is to be a name, and whether the voter, left alone, would choose it."""

    probability: float
    chosen: bool = True


# The chosen spans never overlap; the others may.
Ballot = dict[Span, Vote]


def without_overlaps(best_first: Iterable[Span]) -> list[Span]:
    """Each span that overlaps none kept before it, in text order."""
    taken: set[int] = set()
    kept = []
    for span in best_first:
        if taken.isdisjoint(positions := range(span.first, span.stop)):
            taken.update(positions)
            kept.append(span)
    return sorted(kept)
