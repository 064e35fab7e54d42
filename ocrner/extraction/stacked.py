"""A small CRF that reads other voters' ballots, so that a few pages can correct a whole model."""

from collections.abc import Callable

import numpy as np

from ocrner.extraction import features, tags
from ocrner.extraction.ballot import Ballot
from ocrner.extraction.book import Book, Voter
from ocrner.extraction.linear import Crf
from ocrner.page import PERSON

BASES = ("crf", "neural")
TEMPLATES = (
    *features.IN_CONTEXT,
    *(f"{base}[{offset}]" for base in BASES for offset in (-1, 0, 1)),
    *(f"{base}[0] {base}_sure[0]" for base in BASES),
    "crf[0] neural[0]",
)
_SURENESS = (0.05, 0.5, 0.9)


class Stacked:
    def __init__(self, tagger: Crf, voter_named: Callable[[str], Voter]) -> None:
        self.tagger, self._voter_named = tagger, voter_named
        for base in BASES:
            voter_named(base)  # a damaged file should show at loading, not in the midst of a job

    def vote(self, book: Book) -> Ballot:
        show_ballots(book, self._voter_named)
        return self.tagger.vote(book)


def show_ballots(book: Book, voter_named: Callable[[str], Voter]) -> None:
    """Makes columns of each base's tags, and of how sure it is that a token is in a name."""
    for base in BASES:
        ballot = book.ballot(voter_named(base))
        chosen = (span for span, vote in ballot.items() if vote.chosen)
        features.set_column(book, base, tags.encode(chosen, len(book.tokens), [PERSON]))
        inside = np.zeros(len(book.tokens))
        for span, vote in ballot.items():
            inside[span.first : span.stop] += vote.probability
        features.set_column(book, f"{base}_sure", np.digitize(inside, _SURENESS))
