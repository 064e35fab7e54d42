"""The dictionary voter: runs of words that the name lists know."""

import numpy as np

from ocrner.extraction.ballot import Ballot, Vote
from ocrner.extraction.book import Book
from ocrner.extraction.lexicon import Case
from ocrner.extraction.tokens import Flags, Gap, Span, runs, shifted
from ocrner.page import PERSON

_ONE_WORD, _SEVERAL_WORDS = Vote(0.5), Vote(0.7)


class Dictionary:
    def vote(self, book: Book) -> Ballot:
        lexicon, tokens = book.lexicon, book.tokens
        given = lexicon.likely("given") | lexicon.listed("abbreviations")
        named = _name_words(book, given)
        given &= named
        title = lexicon.listed("titles") & lexicon.capitalised
        inverting = lexicon.reads(",") & shifted(named & ~given, -1) & shifted(given, 1)
        inverting &= book.adaptation.surname_first
        inside = named | title | inverting | (lexicon.case == Case.INITIAL) | lexicon.dots
        parting = np.where(book.adaptation.in_list, Gap.WIDE, Gap.PARAGRAPH)
        joined = shifted(inside, -1) & (tokens.gaps < parting) & ~(title & shifted(named, -1))
        # A place word counts only after another part of a name.
        telling = named & (~lexicon.likely_place | joined)
        found = (run for run in runs(inside, joined) if telling[slice(*run)].any())
        return {span: _vote(span) for run in found if (span := tokens.trimmed(*run, PERSON))}


def _name_words(book: Book, given: Flags) -> Flags:
    """Capitalised words of the lists; then, on the same page, those words in any case."""
    lexicon = book.lexicon
    matched = (given | lexicon.likely("surnames")) & (lexicon.case == Case.CAPITALISED)
    on_page = lexicon.word_ids * len(book.tokens.pages) + book.tokens.page_ids
    return np.isin(on_page, on_page[matched])


def _vote(span: Span) -> Vote:
    return _ONE_WORD if span.stop - span.first == 1 else _SEVERAL_WORDS
