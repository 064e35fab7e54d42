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
        self.tagger = tagger
        self._bases = {base: voter_named(base) for base in BASES}

    def vote(self, book: Book) -> Ballot:
        for name, voter in self._bases.items():
            show_ballot(book, name, voter)
        return self.tagger.vote(book)


def show_ballot(book: Book, name: str, voter: Voter) -> None:
    """Makes feature columns of a voter's tags, and of how sure it is that a token is in a name."""
    ballot = book.ballot(voter)
    chosen = (span for span, vote in ballot.items() if vote.chosen)
    features.set_column(book, name, tags.encode(chosen, len(book.tokens), [PERSON]))
    inside = np.zeros(len(book.tokens))
    for span, vote in ballot.items():
        inside[span.first : span.stop] += vote.probability
    features.set_column(book, f"{name}_sure", np.digitize(inside, _SURENESS))
