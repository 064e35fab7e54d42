"""Ballots cast once on labelled books, so that many ensembles can be scored cheaply."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple, Self

from ocrner import wordlists
from ocrner.extraction.book import Book, Voter
from ocrner.extraction.ensemble import GRAINS, Ensemble
from ocrner.extraction.tokens import Span
from ocrner.extraction.voting import Election
from ocrner.metrics import grains
from ocrner.metrics.counts import Counts
from ocrner.page import Name, NamedPage

Answer = tuple[int, str, grains.Offsets | int]

THRESHOLDS = (0.01, 0.02, 0.03, *(n / 20 for n in range(1, 18)), *(n / 100 for n in range(88, 100)))


class Labelled(NamedTuple):
    pages: Sequence[NamedPage]
    book: Book
    spans: list[Span]

    @classmethod
    def of(cls, pages: Sequence[NamedPage]) -> Self:
        book = Book([named.page for named in pages], wordlists.load())
        return cls(pages, book, book.tokens.spans(named.names for named in pages))


class Poll:
    """The ballots on one labelled book."""

    def __init__(self, labelled: Labelled, voters: Mapping[str, Voter], types: Sequence[str]):
        self.book = labelled.book
        self.ballots = {
            name: {
                span: vote for span, vote in self.book.ballot(voter).items() if span.type in types
            }
            for name, voter in voters.items()
        }
        self.answers = cache(self._answers)
        self.wanted: dict[str, set[Answer]] = {
            grain: {
                (page, name.type, answer)
                for page, named in enumerate(labelled.pages)
                for name in named.names
                if name.type in types
                for answer in grains.ANSWERS[grain](named.page.text, name)
            }
            for grain in GRAINS
        }

    def election(self, ensemble: Ensemble) -> Election:
        return Election(self.book.tokens, self.ballots, ensemble)

    def counts(self, spans: Iterable[Span], grain: str) -> Counts:
        found = {answer for span in spans for answer in self.answers(span, grain)}
        return Counts.of(found, self.wanted[grain])

    def is_right(self, span: Span) -> bool:
        return self.answers(span, "coarse")[0] in self.wanted["coarse"]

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
