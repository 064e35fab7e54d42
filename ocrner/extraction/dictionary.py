"""The dictionary voter: runs of words that the name lists know."""

import numpy as np

from ocrner.extraction.ballot import Ballot, Vote
from ocrner.extraction.book import Book
from ocrner.extraction.lexicon import Case
from ocrner.extraction.tokens import Flags, Gap, Span, shifted
from ocrner.page import PERSON

_LARGE_PLACE = 4  # digits of its count: states, shires and cities of a million
_ONE_WORD, _SEVERAL_WORDS = Vote(0.5), Vote(0.7)


class Dictionary:
    def vote(self, book: Book) -> Ballot:
        lexicon, tokens = book.lexicon, book.tokens
        named = self._name_words(book)
        title = lexicon.listed("titles") & lexicon.capitalised
        inside = named | title | (lexicon.case == Case.INITIAL) | lexicon.dots
        parting = np.where(book.adaptation.in_list, Gap.WIDE, Gap.PARAGRAPH)
        joined = inside & shifted(inside, -1) & (tokens.gaps < parting)
        joined &= ~(title & shifted(named, -1))
        firsts = np.flatnonzero(inside & ~joined)
        stops = np.flatnonzero(inside & ~shifted(joined, 1)) + 1
        count = np.append(0, np.cumsum(named))
        runs = zip(firsts.tolist(), stops.tolist(), count[stops] > count[firsts], strict=True)
        spans = (tokens.trimmed(first, stop, PERSON) for first, stop, has_name in runs if has_name)
        return {span: _vote(span) for span in spans if span}

    @staticmethod
    def _name_words(book: Book) -> Flags:
        """Capitalised words of the lists; then, on the same page, those words in any case."""
        lexicon = book.lexicon
        given = lexicon.likely("given") | lexicon.listed("abbreviations")
        surname = lexicon.likely("surnames") & (lexicon.magnitude("places") < _LARGE_PLACE)
        matched = (given | surname) & (lexicon.case == Case.CAPITALISED)
        on_page = lexicon.word_ids * len(book.tokens.pages) + book.tokens.page_ids
        return np.isin(on_page, on_page[matched])


def _vote(span: Span) -> Vote:
    return _ONE_WORD if span.stop - span.first == 1 else _SEVERAL_WORDS
